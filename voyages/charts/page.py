"""The GM's chart of one map: its places and ships, and one ship's track and course."""

import math
from dataclasses import replace

from django.urls import reverse

from charts import background
from charts.canvas import Canvas, Sign
from charts.frames import Frame
from charts.models import Map
from charts.pens import Spot
from charts.projection import overview
from voyages.charts import contents
from voyages.charts.contents import ChartContents
from voyages.charts.drawing import Chart
from voyages.charts.lanes import LaneLine, draw_lanes, lane_lines
from voyages.charts.signs import all_signs, ships_on
from voyages.log.gm import GmLogbook
from voyages.log.places import Gazetteer


def of_voyage(book: GmLogbook) -> list[str]:
    """For a wide page and a narrow one."""
    frame, log = book.placing.frame, reverse("bridge", args=[book.voyage_id])
    shown = with_other_ships(book, contents.whole(book, book.condition))
    spots = in_reach(shown)
    return [
        Chart(
            shown, size, _base(frame.map), overview(spots, size.width, size.height, frame), (), log
        ).svg()
        for size in background.FULL_SIZES
    ]


def with_other_ships(book: GmLogbook, shown: ChartContents) -> ChartContents:
    others = ships_on(book.placing.frame, but=book.voyage_id).values()
    return replace(shown, signs=[*shown.signs, *others])


def in_reach(shown: ChartContents) -> list[Spot]:
    """What a chart with no edges must have room for."""
    here, reach = shown.track[-1], contents.LEAST_HORIZON_MILES
    near = [sign.spot for sign in shown.signs if math.dist(sign.spot, here) < reach]
    return [*shown.track, *shown.ahead, *shown.rings, *near]


def of_map(map: Map, places: Gazetteer) -> list[str]:
    """With no ship of its own, its miles are counted from the map's top left corner."""
    frame = Frame.at(map, (0, 0))
    signs = all_signs(places, frame)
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
