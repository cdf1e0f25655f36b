from django import template

from voyages.log import words
from voyages.models import Voyage

register = template.Library()

TONES = {"arrived": "good", "at_sea": "accent", "in_port": "accent", "called_off": ""}


@register.inclusion_tag("voyages/story/_outcome.html")
def outcome(voyage: Voyage) -> dict[str, str]:
    return {"word": words.STATUSES[voyage.status], "tone": TONES.get(voyage.status, "danger")}


@register.filter
def run(voyage: Voyage) -> str:
    return f"{voyage.day:,} day{'s' * (voyage.day != 1)}, {words.miles(voyage.last_step.sailed)}"
