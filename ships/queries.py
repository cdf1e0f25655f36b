"""Reads of ships."""

from dataclasses import fields
from typing import Any

from django.db.models import Model, QuerySet

from hazards.engine.crew import Crew
from hazards.engine.crew import Officer as OfficerValue
from hazards.engine.ship import Component, Hold
from hazards.engine.ship import Ship as ShipValue
from ships.models import Officer, Ship
from ships.sheets import SHIP_FIGURES, Sheet


def with_sheets(ships: QuerySet[Ship]) -> QuerySet[Ship]:
    """Fetches all that `sheet` reads, in three queries however many ships there are."""
    return ships.select_related("crew").prefetch_related("components", "officers")


def sheet(ship: Ship) -> Sheet:
    components = [Component(**_figures(row, Component)) for row in ship.components.all()]
    officers = [officer_value(row) for row in ship.officers.all() if row.aboard]
    return Sheet(
        ship=ShipValue(
            components=components, **{name: getattr(ship, name) for name in SHIP_FIGURES}
        ),
        crew=Crew(hands=ship.crew.hands, base_quality=ship.crew.quality, officers=officers),
        hold=Hold(**_figures(ship, Hold)),
    )


def officer_value(officer: Officer) -> OfficerValue:
    value = OfficerValue(**_figures(officer, OfficerValue))
    value.posts = list(value.posts)
    # PostgreSQL does not keep the order of an object's keys.
    value.skills = dict(sorted(value.skills.items()))
    return value


def _figures(row: Model, kind: type[Component | OfficerValue | Hold]) -> dict[str, Any]:
    return {f.name: getattr(row, "key" if f.name == "id" else f.name) for f in fields(kind)}
