"""The lanes that a new sea comes with."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from charts.lanes import store_lane
from charts.models import Map, Place
from common.refusals import Refusal

# Each lane costs a plotting, and a sea with a lane to every port has no quiet water.
MOST_HUBS = 8
# One lane in so many is left for the players to hear of.
HIDDEN_EVERY = 3


def lay_lanes(map: Map, ports: Sequence[Place]) -> None:
    for number, (start, end) in enumerate(_joined(_spread(ports)), 1):
        knowledge = Place.Knowledge.KNOWN if number % HIDDEN_EVERY else Place.Knowledge.HIDDEN
        # Two seas of one map may have no water between them.
        with suppress(Refusal):
            store_lane(map=map, start=start, end=end, knowledge=knowledge)


def _spread(ports: Sequence[Place]) -> list[Place]:
    """The first two, between which a first voyage is offered, and then the farthest from those."""
    hubs, others = list(ports[:2]), list(ports[2:])
    while others and len(hubs) < MOST_HUBS:
        hubs.append(max(others, key=lambda port: min(_gap(port, hub) for hub in hubs)))
        others.remove(hubs[-1])
    return hubs


def _joined(hubs: list[Place]) -> Iterator[tuple[Place, Place]]:
    """The shortest lanes that join them all."""
    reached, left = hubs[:1], hubs[1:]
    while left:
        start, end = min(((a, b) for a in reached for b in left), key=lambda pair: _gap(*pair))
        yield start, end
        reached.append(end)
        left.remove(end)


def _gap(one: Place, other: Place) -> float:
    return math.dist(one.spot, other.spot)
