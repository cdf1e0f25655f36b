from django import template

from ships.models import Ship
from voyages.log import words
from voyages.log.fleet import moods
from voyages.models import Voyage

register = template.Library()


@register.filter
def run(voyage: Voyage) -> str:
    return f"{voyage.day:,} day{'s' * (voyage.day != 1)}, {words.miles(voyage.last_step.sailed)}"


@register.filter
def mood(ship: Ship) -> str:
    return moods([ship])[ship.pk]
