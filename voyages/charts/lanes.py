"""Lanes, as they are drawn on a chart."""

from collections.abc import Iterable
from dataclasses import dataclass

from charts.frames import Frame
from charts.pens import Spot, path, pen, through
from charts.projection import Projection
from voyages.log.lanes import is_known, seen_stretches
from voyages.log.places import Gazetteer

_KNOWN = pen(stroke="warn", width=2, opacity=0.4, data_lanes="known")
_UNKNOWN = pen(stroke="warn", width=2, opacity=0.4, stroke_dasharray="2 4", data_lanes="unknown")


@dataclass(frozen=True, slots=True)
class LaneLine:
    spots: list[Spot]
    known: bool


def lane_lines(places: Gazetteer, frame: Frame, *, for_gm: bool) -> list[LaneLine]:
    if for_gm:
        ways = [(lane.way, is_known(places, lane)) for lane in places.lanes_on(frame.map)]
    else:
        ways = [(way, True) for way in seen_stretches(places, frame.map)]
    return [LaneLine([frame.miles(*it) for it in way], known) for way, known in ways if way]


def draw_lanes(lines: Iterable[LaneLine], project: Projection) -> str:
    outlines = {True: "", False: ""}
    for line in lines:
        outlines[line.known] += through(map(project, line.spots))
    return path(outlines[True], _KNOWN) + path(outlines[False], _UNKNOWN)
