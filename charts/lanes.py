"""Storing lanes, and keeping each on the water between its ports."""

from contextlib import suppress

import shapely
from django.db.models import Q

from charts import limits
from charts.models import Lane, Map, Place
from charts.queries import lanes_on
from common.refusals import Refusal
from hazards.engine.land.passage import NO_WAY, passage
from hazards.engine.land.shape import Land

# A lane passes half a mile off a headland, so a change of land this near may change its way.
_NEAR_MILES = 2


def store_lane(*, map: Map, start: Place, end: Place, knowledge: str) -> Lane:
    if start == end:
        raise Refusal("A lane joins two different ports.")
    for place in (start, end):
        if not _is_port_of(map, place):
            raise Refusal(f"{place} is not a port on this chart.")
    lanes = lanes_on(map)
    if lanes.filter(start__in=(start, end), end__in=(start, end)).exists():
        raise Refusal(f"A lane already joins {start} and {end}.")
    if lanes.count() >= limits.LANES:
        raise Refusal(f"A chart can have at most {limits.LANES} lanes. Remove one first.")
    if (bends := _bends(map, start, end)) is None:
        raise Refusal(NO_WAY)
    return Lane.objects.create(start=start, end=end, bends=bends, knowledge=knowledge)


def follow_port(map: Map, place: Place) -> None:
    """After it has been moved. Its lanes go if it is no longer a port, or has left their map."""
    for lane in Lane.objects.filter(Q(start=place) | Q(end=place)).select_related("start", "end"):
        if _is_port_of(map, lane.start) and _is_port_of(map, lane.end):
            _plot(map, lane)
        else:
            lane.delete()


def follow_scale(map: Map) -> None:
    for lane in lanes_on(map):
        _plot(map, lane)


def follow_land(map: Map, before: Land | None) -> None:
    """Only the lanes near the change, so that land far off under the cover moves no lane."""
    if not (lanes := lanes_on(map)):
        return
    changed = (before or Land([])).shape ^ (map.land or Land([])).shape
    near = _NEAR_MILES / (map.miles_per_pixel or 1)
    for lane in lanes:
        if not lane.way or shapely.dwithin(changed, shapely.LineString(lane.way), near):
            _plot(map, lane)


def _is_port_of(map: Map, place: Place) -> bool:
    return place.kind == Place.Kind.PORT and place.map_id == map.pk


def _plot(map: Map, lane: Lane) -> None:
    lane.bends = _bends(map, lane.start, lane.end)
    lane.save(update_fields=["bends"])


def _bends(map: Map, start: Place, end: Place) -> list[list[float]] | None:
    if not (map.land and map.land.rings):
        return []
    scale, size = map.miles_per_pixel or 1, (map.width, map.height)
    with suppress(Refusal):
        bends = passage(map.land, start.spot, end.spot, miles_per_pixel=scale, size=size)
        return [[x, y] for x, y in bends]
    return None
