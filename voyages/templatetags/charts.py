"""The drawings escape every word that they are given, so their SVG is safe as it stands."""

from typing import Any

from django import template
from django.utils.safestring import mark_safe

from voyages.charts import background, contents, trends
from voyages.charts.drawing import Chart
from voyages.charts.rose import wind_rose
from voyages.log.book import Logbook
from voyages.log.types import Condition

register = template.Library()


@register.simple_tag
def rose(condition: Condition) -> str:
    wind = condition.wind if condition.status != "in_port" and not condition.ended else None
    return mark_safe(wind_rose(round(contents.heading(condition.route)), wind))


@register.simple_tag
def recent_chart(book: Logbook, condition: Condition, base: str) -> list[str]:
    return [Chart(contents.recent(book, condition), background.SMALL, base).svg()]


@register.simple_tag
def pictures(book: Logbook, condition: Condition, base: str) -> dict[str, Any]:
    whole = contents.whole(book, condition)
    return {
        "charts": [Chart(whole, size, base).svg() for size in background.FULL_SIZES],
        "marks": [(mark.link(base), mark.day, mark.name) for mark in whole.marks],
        "trends": [
            trends.hull(whole.fixes, condition.ship.hull.max_hp),
            trends.quality(whole.fixes, condition.mutiny_line if condition.may_mutiny else None),
        ],
    }
