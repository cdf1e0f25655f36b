"""Which parts of a map the players' ships have seen, read afresh from the steps that stand."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from hazards.engine.events import kinds_where
from hazards.engine.events.sailing import LegEnded
from hazards.engine.route import Spot
from voyages.models import Event, Map, Placing

# A map is uncovered in squares of so many pixels. JPEG blends the pixels within one of its blocks,
# and this is the largest that it uses.
CELL = 16

# A number for each row of cells, with a bit for each cell. The lowest bit is the westernmost.
Cells = tuple[int, ...]

_CORNERS = [event.kind for event in kinds_where(lambda event: issubclass(event, LegEnded))]


def grid(map: Map) -> tuple[int, int]:
    return math.ceil(map.width / CELL), math.ceil(map.height / CELL)


def explored(map: Map) -> Cells:
    rows = [0] * grid(map)[1]
    for pk, etag in map.placings.filter(shown_to_players=True).values_list("pk", "voyage__etag"):
        rows = [row | more for row, more in zip(rows, _seen_from(pk, etag), strict=True)]
    return tuple(rows)


@lru_cache(maxsize=256)
def _seen_from(placing_id: int, etag: str) -> Cells:
    """The voyage's `etag` changes with her track and her placing, which keeps the cache true."""
    placing = Placing.objects.select_related("map", "voyage__head").get(pk=placing_id)
    across, down = grid(placing.map)
    miles = placing.voyage.last_step.pack.places.range
    reach = min(across + down, max(1, round(miles / placing.miles_per_pixel / CELL)))
    track = [placing.pixels(*spot) for spot in _track(placing)]
    visited = {
        cell
        for start, end in pairwise([track[0], *track])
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


def _track(placing: Placing) -> list[Spot]:
    """Where each step left her, and each waypoint that she turned at on the way."""
    voyage = placing.voyage
    turns = Event.objects.filter(step__voyage=voyage, step__undone=False, kind__in=_CORNERS)
    numbers = turns.order_by("step__number").values_list("step__number", flat=True)
    legs = voyage.last_step.state.route.legs
    points = [(number, leg.x, leg.y) for number, leg in zip(numbers, legs, strict=False)]
    points += voyage.steps.filter(undone=False).values_list("number", "x", "y")
    return [(x, y) for _, x, y in sorted(points, key=lambda point: point[0])]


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
