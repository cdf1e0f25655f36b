"""Her picture for a title page, with its colours inside it."""

from dataclasses import replace

from django.template.loader import render_to_string

from hazards.engine.ship import Ship
from ships.pictures import conditions, draw


def portrait(ship: Ship) -> str:
    # With no names in it, nothing that anybody typed has to be valid XML.
    picture = draw("The ship", [part._replace(name=part.kind) for part in conditions(ship)])
    context = {"picture": replace(picture, labels=[])}
    return render_to_string("voyages/exports/portrait.svg", context)
