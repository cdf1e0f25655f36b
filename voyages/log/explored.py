"""Which parts of a map the players' ships have seen, read from the steps that stand."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_

from charts.fog import CELL, Cells, Fog
from charts.frames import Frame
from charts.models import Map
from hazards.engine.events.land import LandSighted
from hazards.engine.events.sailing import LegEnded
from hazards.engine.route import Spot
from voyages import stored
from voyages.log.turns import TURNS, turns
from voyages.models import EventRow, Placing, Step

# Only her last so many steps are read each time, so that day 3,650 costs what day 10 does.
STEPS_READ_AFRESH = 32

_KINDS = [*(event.kind for event in TURNS), LandSighted.kind]


def grid(map: Map) -> tuple[int, int]:
    return math.ceil(map.width / CELL), math.ceil(map.height / CELL)


def fog_over(map: Map) -> Fog | None:
    return Fog(map, explored(map)) if map.shown == Map.Shown.EXPLORED and not map.is_blank else None


def explored(map: Map) -> Cells:
    shown = map.placings.values_list("pk", "voyage__etag")
    return _joined((0,) * grid(map)[1], *(_seen_from(pk, etag) for pk, etag in shown))


def _joined(*parts: Cells) -> Cells:
    return tuple(reduce(or_, rows) for rows in zip(*parts, strict=True))


@dataclass(frozen=True)
class _Survey:
    """All that decides which cells a voyage's steps uncover, apart from the steps."""

    voyage_id: int
    grid: tuple[int, int]
    # In cells.
    reach: int
    # The waypoints that she has passed, in miles.
    corners: tuple[Spot, ...]
    frame: Frame


@lru_cache(maxsize=1024)
def _seen_from(placing_id: int, etag: str) -> Cells:
    """The voyage's `etag` changes with her track and her placing, which keeps the cache true."""
    placing = Placing.objects.select_related("map", "voyage__head").get(pk=placing_id)
    head, size = placing.voyage.last_step, grid(placing.map)
    route, miles = head.state.route, head.pack.places.range
    survey = _Survey(
        placing.voyage_id,
        size,
        min(sum(size), max(1, round(miles / placing.miles_per_pixel / CELL))),
        tuple((leg.x, leg.y) for leg in route.legs[: route.passed]),
        placing.frame,
    )
    number = head.number - head.number % STEPS_READ_AFRESH
    step = placing.voyage.steps.filter(number=number).values_list("pk", "x", "y").first()
    earlier, turned = _seen_up_to(survey, number, step)
    return _joined(earlier, _seen_between(survey, number, head.number, turned)[0])


@lru_cache(maxsize=256)
def _seen_up_to(survey: _Survey, number: int, step: object) -> tuple[Cells, int]:
    """`step` keys the cache: while a step stands, so do all those before it."""
    return _seen_between(survey, 0, number, 0)


def _seen_between(survey: _Survey, first: int, last: int, turned: int) -> tuple[Cells, int]:
    """From step to step, round each corner. `turned` counts the corners, before and after."""
    steps = Step.objects.filter(voyage=survey.voyage_id, number__range=(first, last))
    rows = EventRow.objects.filter(
        step__voyage=survey.voyage_id, step__number__range=(first + 1, last), kind__in=_KINDS
    )
    columns = ("step__number", "kind", "figures", "step__format")
    events = [
        (number, stored.event_from_row(*row))
        for number, *row in rows.order_by("step__number", "order").values_list(*columns)
    ]
    points = turns(events, survey.corners, turned)
    points += [(number, (x, y)) for number, x, y in steps.values_list("number", "x", "y")]
    track = [survey.frame.pixels(*spot) for _, spot in sorted(points, key=lambda each: each[0])]
    seen = [_in_sight_of(track, *survey.grid, survey.reach)]
    for _, event in events:
        turned += isinstance(event, LegEnded)
        if isinstance(event, LandSighted):
            seen.append(_in_sight_of([survey.frame.pixels(event.x, event.y)], *survey.grid, 1))
    return _joined(*seen), turned


def _in_sight_of(track: list[Spot], across: int, down: int, reach: int) -> Cells:
    visited = {
        cell
        for start, end in pairwise([*track[:1], *track])
        for cell in _cells_along(start, end, across, down, reach)
    }
    rows = [0] * down
    for x, y in visited:
        for row in range(max(0, y - reach), min(down, y + reach + 1)):
            half = math.isqrt(reach * (reach + 1) - (row - y) ** 2)
            west, east = max(0, x - half), min(across, x + half + 1)
            if west < east:
                rows[row] |= (1 << east) - (1 << west)
    return tuple(rows)


def _cells_along(
    start: Spot, end: Spot, across: int, down: int, reach: int
) -> Iterator[tuple[int, int]]:
    """Only the stretch within reach of the map is walked, however far she sailed."""
    first, last = 0.0, 1.0
    for at, to, cells in zip(start, end, (across, down), strict=True):
        if at != to:
            edges = [(edge * CELL - at) / (to - at) for edge in (-reach, cells + reach)]
            first, last = max(first, min(edges)), min(last, max(edges))
    if first > last:
        return
    (x, y), (to_x, to_y) = start, end
    strides = max(1, math.ceil(math.dist(start, end) * (last - first) * 2 / CELL))
    for stride in range(strides + 1):
        share = first + (last - first) * stride / strides
        yield int((x + (to_x - x) * share) // CELL), int((y + (to_y - y) * share) // CELL)
