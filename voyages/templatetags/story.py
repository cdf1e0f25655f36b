from django import template
from django.utils.safestring import SafeString

from common.measures import distance
from common.words import counted
from hazards.engine.presets import PRESETS
from ships.models import Ship
from voyages.log.fleet import moods
from voyages.models import Voyage
from voyages.queries import latest_voyage
from voyages.story.search import mark_matches

register = template.Library()


@register.filter
def run(voyage: Voyage) -> str:
    return f"{counted(voyage.day, 'day')}, {distance(voyage.last_step.sailed)}"


@register.filter
def mood(ship: Ship) -> str:
    return moods([ship])[ship.pk]


@register.filter
def sails_by_wind(ship: Ship) -> bool:
    """As on her latest voyage, or else as she was built to."""
    if voyage := latest_voyage(ship):
        return voyage.last_step.state.options.sailing == "wind"
    return ship.preset in PRESETS and PRESETS[ship.preset].sailing == "wind"


@register.filter
def marking(html: SafeString, search: str) -> SafeString:
    """For `{% filter %}`, whose contents are already escaped."""
    return SafeString(mark_matches(html, search)) if search else html
