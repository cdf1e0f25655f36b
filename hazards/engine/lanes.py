"""Lanes as the rules know them: in miles from where she set out, like her route."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, NamedTuple

from pydantic import Field

from hazards.engine.limits import BENDS
from hazards.engine.others import Position
from hazards.engine.route import Spot
from hazards.engine.traffic import HomePort

MOST_LANES = 50
# The waypoint where a cruise joins one.
THE_LANE = "the lane"

LanePoints = Annotated[tuple[Position, ...], Field(min_length=2, max_length=BENDS + 2)]


@dataclass(frozen=True, slots=True)
class LaneWay:
    start: HomePort
    end: HomePort
    # All of it, or as much as today could bring her near.
    way: LanePoints


LaneWays = Annotated[tuple[LaneWay, ...], Field(max_length=MOST_LANES)]


class Abeam(NamedTuple):
    """The point of one stretch of a way that is nearest to a ship."""

    off: float
    spot: Spot
    # It lies between this corner and the next.
    corner: int


def abeam(way: Sequence[Spot], ship: Spot) -> list[Abeam]:
    found = []
    for corner, ((x, y), (to_x, to_y)) in enumerate(pairwise(way)):
        east, north = to_x - x, to_y - y
        along = (ship[0] - x) * east + (ship[1] - y) * north
        share = min(1, max(0, along / (east**2 + north**2))) if along else 0
        spot = x + east * share, y + north * share
        found.append(Abeam(math.dist(spot, ship), spot, corner))
    return found


def stretch_within(miles: float, way: Sequence[Spot], ship: Spot) -> tuple[Spot, ...]:
    near = [each.corner for each in abeam(way, ship) if each.off <= miles]
    return tuple(way[near[0] : near[-1] + 2]) if near else ()


def towards(start: Spot, end: Spot, miles: float) -> Spot:
    """So far from one to the other, and no further than that."""
    share = min(1, miles / (math.dist(start, end) or 1))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def beyond(miles: float, way: Sequence[Spot]) -> list[Spot]:
    """What is left of the way after so many miles."""
    while len(way) > 2 and (gap := math.dist(way[0], way[1])) <= miles:
        way, miles = way[1:], miles - gap
    return [towards(way[0], way[1], miles), *way[1:]]
