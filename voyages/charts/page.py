"""The GM's chart of one map: its places and ships, and one ship's track and course."""

import math
from dataclasses import replace

from django.urls import reverse

from charts import background
from charts.canvas import Canvas, Sign
from charts.frames import Frame
from charts.models import Map
from charts.projection import overview
from voyages.charts import contents
from voyages.charts.draft import DraftCourse
from voyages.charts.drawing import Chart
from voyages.charts.lanes import LaneLine, draw_lanes, lane_lines
from voyages.charts.signs import place_signs, ships_on
from voyages.log.gm import GmLogbook
from voyages.log.places import Gazetteer


def of_voyage(book: GmLogbook, draft: DraftCourse | None = None) -> list[str]:
    """For a wide page and a narrow one. The saved course is drawn beside a draft that differs."""
    frame, condition, saved = book.placing.frame, book.condition, []
    if draft and not draft.is_saved:
        condition, route = replace(condition, route=draft.whole_route()), draft.route
        saved = route.way
    shown = contents.whole(book, condition)
    others = [sign for each, sign in ships_on(frame).items() if each.pk != book.voyage_id]
    # A draft runs from where she is, so no line joins it to where she began.
    shown = replace(shown, signs=[*shown.signs, *others], behind=[] if saved else shown.behind)
    here, reach = shown.track[-1], contents.LEAST_HORIZON_MILES
    near = [sign.spot for sign in shown.signs if math.dist(sign.spot, here) < reach]
    spots, log = [*shown.track, *shown.ahead, *near], reverse("bridge", args=[book.voyage_id])
    return [
        Chart(
            shown,
            size,
            _base(frame.map),
            overview(spots, size.width, size.height, frame),
            saved,
            log,
        ).svg()
        for size in background.FULL_SIZES
    ]


def of_map(map: Map, places: Gazetteer) -> list[str]:
    """With no ship of its own, its miles are counted from the map's top left corner."""
    frame = Frame.at(map, (0, 0))
    signs = list(place_signs(places, frame, for_gm=True))
    lanes = lane_lines(places, frame, for_gm=True)
    return [_draw(frame, signs, lanes, size) for size in background.FULL_SIZES]


def _draw(frame: Frame, signs: list[Sign], lanes: list[LaneLine], size: background.Size) -> str:
    map = frame.map
    spots = [sign.spot for sign in signs] or [frame.miles(map.width / 2, map.height / 2)]
    canvas = Canvas(size, overview(spots, size.width, size.height, frame), frame, _base(map))
    drawn = [draw_lanes(lanes, canvas.project), *(canvas.sign(sign) for sign in signs)]
    scale = background.scale_bar(size, canvas.project, canvas.layout) if map.miles_per_pixel else ""
    beneath, image = canvas.ground()
    return canvas.picture(
        beneath, [image, *drawn, *(canvas.name(s) for s in signs)], scale, map.name
    )


def _base(map: Map) -> str:
    return reverse("campaign-map", args=[map.campaign_id, map.pk])
