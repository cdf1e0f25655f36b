from django import template
from django.utils.html import format_html

from aims import words
from aims.queries import SeenCounter

register = template.Library()
register.filter("time_left", words.time_left)
register.filter("terms", words.terms)

MOST_PIPS = 12


@register.filter
def pips(counter: SeenCounter) -> str:
    figures = f"{counter.value} of {counter.top}"
    if counter.top > MOST_PIPS:
        return format_html('<span class="num">{}</span>', figures)
    shown = "●" * counter.value + "○" * (counter.top - counter.value)
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', figures, shown)
