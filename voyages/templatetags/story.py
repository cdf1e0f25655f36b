from django import template
from django.utils.safestring import SafeString

from ships.models import Ship
from voyages.log import words
from voyages.log.fleet import moods
from voyages.models import Voyage
from voyages.story.search import mark_matches

register = template.Library()


@register.filter
def run(voyage: Voyage) -> str:
    return f"{voyage.day:,} day{'s' * (voyage.day != 1)}, {words.miles(voyage.last_step.sailed)}"


@register.filter
def mood(ship: Ship) -> str:
    return moods([ship])[ship.pk]


@register.filter
def marking(html: SafeString, search: str) -> SafeString:
    """For `{% filter %}`, whose contents are already escaped."""
    return SafeString(mark_matches(html, search)) if search else html
