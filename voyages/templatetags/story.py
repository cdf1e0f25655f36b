from django import template

from voyages.log import words
from voyages.models import Voyage

register = template.Library()


@register.filter
def run(voyage: Voyage) -> str:
    return f"{voyage.day:,} day{'s' * (voyage.day != 1)}, {words.miles(voyage.last_step.sailed)}"
