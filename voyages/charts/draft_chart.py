"""The chart on the route page."""

from dataclasses import replace

from voyages.charts import background, contents
from voyages.charts.draft import Draft
from voyages.charts.drawing import Chart
from voyages.charts.layers import Scene
from voyages.charts.map_chart import base_of, map_charts, marked_on, overview
from voyages.log.book import Logbook


def draft_charts(book: Logbook, draft: Draft, saved: bool) -> list[str]:
    """Her track and the legs being plotted, beside the saved ones while the two differ."""
    placing, route = draft.placing, draft.route
    if draft.map and not placing:
        return map_charts(draft.map)
    whole = contents.whole(book, replace(book.condition, route=draft.whole_route()))
    signs = marked_on(Scene(book, placing))
    shown = replace(whole, placing=placing, marks=[], signs=signs, filters=[])
    ahead = [(leg.x, leg.y) for leg in route.legs[route.passed :]]
    saved_course = [] if saved else [(route.x, route.y), *ahead]
    spots, base = [*shown.track, *shown.ahead], base_of(draft.map) if draft.map else ""
    return [
        Chart(shown, size, base, overview(size, placing, spots), saved_course).svg()
        for size in background.FULL_SIZES
    ]
