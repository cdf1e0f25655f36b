"""The drawings escape every word that they are given, so their SVG is safe as it stands."""

from typing import Any

from django import template
from django.utils.safestring import mark_safe

from charts import background
from charts.models import Place
from hazards.engine.pauses import Call
from voyages.charts import bridge, contents
from voyages.charts.drawing import Chart
from voyages.charts.rose import wind_rose
from voyages.charts.trends import hull, quality
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.types import Condition

register = template.Library()


@register.simple_tag
def rose(condition: Condition) -> str:
    wind = condition.wind if condition.status != "in_port" and not condition.ended else None
    return mark_safe(wind_rose(round(contents.heading(condition.route)), wind))


@register.simple_tag
def bridge_chart(book: GmLogbook, condition: Condition) -> list[str]:
    return [bridge.to_play_on(book, condition)]


@register.simple_tag
def whole_chart(book: Logbook, condition: Condition, base: str) -> list[str]:
    whole = contents.whole(book, condition)
    return [Chart(whole, size, base).svg() for size in background.FULL_SIZES]


@register.simple_tag
def trends(book: Logbook, condition: Condition, base: str) -> dict[str, Any]:
    whole = contents.whole(book, condition)
    return {
        "marks": [(mark.link(base), mark.day, mark.name) for mark in whole.marks],
        "trends": [
            hull(whole.fixes, condition.ship.hull.max_hp),
            quality(whole.fixes, condition.mutiny_line if condition.may_mutiny else None),
        ],
    }


@register.simple_tag
def place_at_hand(book: Logbook, call: Call | str) -> Place | None:
    """The one that she has just sighted, or else the one where she lies."""
    if isinstance(call, Call):
        sighted = call.sighted and call.sighted.id
        return next((place for place in book.places.places if place.key == sighted), None)
    route, lies = book.condition.route, book.condition.status in ("at_anchor", "in_port", "arrived")
    return book.places.at(book.placing.frame, (route.x, route.y)) if lies else None
