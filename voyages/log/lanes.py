"""What the players know of a map's lanes."""

from dataclasses import dataclass

import shapely

from charts.coast import uncovered_area
from charts.models import Lane, Map, Place
from hazards.engine.route import Spot
from voyages.log.explored import fog_over
from voyages.log.places import Gazetteer


@dataclass(frozen=True, slots=True)
class HeardOfLane:
    name: str
    rumoured: bool


def heard_of(places: Gazetteer, map: Map) -> list[HeardOfLane]:
    """A lane would betray a hidden port, so it is hidden with it."""
    return [
        HeardOfLane(str(lane), rumoured=not is_known(places, lane))
        for lane in places.lanes_on(map)
        if Place.Knowledge.HIDDEN
        not in (
            places.knowledge_of_lane(lane),
            places.knowledge(lane.start),
            places.knowledge(lane.end),
        )
    ]


def is_known(places: Gazetteer, lane: Lane) -> bool:
    ends_known = places.is_known(lane.start) and places.is_known(lane.end)
    return ends_known and lane.knowledge == Place.Knowledge.KNOWN


def seen_stretches(places: Gazetteer, map: Map) -> list[list[Spot]]:
    """Of known lanes. A bend lies off a headland, so none is given that the map still covers."""
    ways = [lane.way for lane in places.lanes_on(map) if lane.way and is_known(places, lane)]
    if not ways or (fog := fog_over(map)) is None:
        return ways
    pieces = shapely.intersection(
        [shapely.LineString(way) for way in ways], uncovered_area(fog.explored)
    )
    return [
        [(round(x, 1), round(y, 1)) for x, y in piece.coords]
        for piece in shapely.get_parts(pieces)
        if piece.length
    ]
