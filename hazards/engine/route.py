"""Legs on a plane, in miles: x runs east and y north from the place of departure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from hazards.engine import limits
from hazards.engine.limits import Bearing, Count, Id, Name

Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
COMPASS: tuple[Compass, ...] = get_args(Compass)
Coordinate = Annotated[float, Field(ge=-1e10, le=1e10)]
Spot = tuple[float, float]
Bends = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=limits.BENDS)]
# Where a ship is bound that has only a heading.
OPEN_SEA = "the open sea"


@cache
def degrees(point: Compass) -> int:
    return COMPASS.index(point) * 45


def compass(bearing: float) -> Compass:
    return COMPASS[int((bearing + 22.5) // 45) % 8]


def bearing_to(east: float, north: float) -> float:
    return math.degrees(math.atan2(east, north)) % 360


def along(*spots: Spot) -> float:
    return sum(map(math.dist, spots, spots[1:]))


def onward(x: float, y: float, bearing: float, miles: float) -> tuple[float, float]:
    angle = math.radians(bearing)
    return x + miles * math.sin(angle), y + miles * math.cos(angle)


@dataclass(frozen=True, slots=True)
class Leg:
    """A leg is known by the waypoint at its end."""

    to: Name
    x: Coordinate
    y: Coordinate
    port: bool = False
    climate: Id | None = None
    # There is a shore at hand, where standing orders may anchor her.
    coastal: bool = False
    # She anchors there. As her last leg it does not end the voyage, but leaves her on a heading.
    anchorage: bool = False
    # A river or a portage, which ignores land.
    inland: bool = False
    # Where she has yet to turn on her way to the waypoint.
    bends: Bends = ()
    # She is on a lane to look for ships, so Sail on stops for each.
    cruising: bool = False

    @property
    def corners(self) -> tuple[Spot, ...]:
        return *self.bends, (self.x, self.y)

    def shifted(self, east: float, north: float) -> "Leg":
        bends = tuple((x + east, y + north) for x, y in self.bends)
        return replace(self, x=self.x + east, y=self.y + north, bends=bends)


@dataclass(frozen=True, slots=True)
class TypedLeg:
    to: Name
    miles: Annotated[float, Field(gt=0, le=limits.MILES)]
    bearing: Bearing = 0
    port: bool = False
    climate: Id | None = None
    coastal: bool = False
    anchorage: bool = False
    inland: bool = False


def plot(typed: Sequence[TypedLeg | Leg], x: float = 0, y: float = 0) -> list[Leg]:
    legs = []
    for leg in typed:
        if isinstance(leg, TypedLeg):
            marks = leg.port, leg.climate, leg.coastal, leg.anchorage, leg.inland
            x, y = onward(x, y, leg.bearing, leg.miles)
            leg = Leg(leg.to, x, y, *marks)
        legs.append(leg)
        x, y = leg.x, leg.y
    return legs


@dataclass(slots=True)
class Route:
    origin: Name
    legs: Annotated[list[Leg], Field(max_length=limits.LEGS)]
    # How many legs lie behind her.
    passed: Count = 0
    x: Coordinate = 0
    y: Coordinate = 0
    sailed: Annotated[float, Field(ge=0)] = 0
    # Her course while no leg lies ahead. With a heading she never arrives.
    heading: Bearing | None = None
    # What the bends behind her add to the route's length.
    rounded: Coordinate = 0

    def __post_init__(self) -> None:
        if self.passed > len(self.legs):
            raise ValueError("she has passed more legs than the route has")
        if self.heading is None and not self.legs:
            raise ValueError("she needs a leg or a heading")
        if self.heading is not None and self.passed < len(self.legs):
            raise ValueError("she cannot have both a heading and legs ahead")

    @property
    def has_destination(self) -> bool:
        return self.heading is None

    @property
    def ahead(self) -> list[Leg]:
        return self.legs[self.passed :]

    @property
    def way(self) -> list[Spot]:
        """Her position, and then each bend and waypoint ahead."""
        return [(self.x, self.y), *(corner for leg in self.ahead for corner in leg.corners)]

    @property
    def leg(self) -> Leg:
        if self.heading is not None:
            return Leg(OPEN_SEA, self.x, self.y)
        return self.legs[self.passed if self.passed < len(self.legs) else -1]

    @property
    def destination(self) -> str:
        return self.legs[-1].to if self.has_destination else OPEN_SEA

    @property
    def last_place(self) -> str:
        return self.legs[self.passed - 1].to if self.passed else self.origin

    @property
    def course(self) -> float:
        if self.heading is not None:
            return self.heading
        leg = self.legs[self.passed if self.passed < len(self.legs) else -1]
        x, y = leg.bends[0] if leg.bends else (leg.x, leg.y)
        return bearing_to(x - self.x, y - self.y)

    @property
    def towards(self) -> Compass:
        return compass(self.course)

    @property
    def length(self) -> float:
        return _miles(0, 0, self.legs) + self.rounded

    @property
    def remaining(self) -> float:
        return _miles(self.x, self.y, self.legs[self.passed :])

    @property
    def made_good(self) -> float:
        """With only a heading, every mile that she sails is good."""
        return max(0, self.length - self.remaining) if self.has_destination else self.sailed

    def short_of(self, mile: float) -> float:
        """How far she must run on her course to have made good so many miles."""
        return mile - (self.length - self.remaining if self.has_destination else self.sailed)

    def change_bends(self, dropped: int = 0, added: tuple[Spot, ...] = ()) -> None:
        """At the head of the leg that she is on. The route's length stays as it was plotted."""
        legs, at = [*self.legs], self.passed
        was, start = legs[at], (legs[at - 1].x, legs[at - 1].y) if at else (0, 0)
        legs[at], old = replace(was, bends=added + was.bends[dropped:]), was.corners[: dropped + 1]
        self.legs = legs
        self.rounded += along(start, *old) - along(start, *added, old[-1])

    def next_port(self) -> tuple[Leg, float]:
        """The next port on the way, or else the last waypoint, and the miles to it."""
        ahead = self.legs[self.passed :] or [self.leg]
        stop = next((number for number, leg in enumerate(ahead) if leg.port), len(ahead) - 1)
        return ahead[stop], _miles(self.x, self.y, ahead[: stop + 1])


def _miles(x: float, y: float, legs: list[Leg]) -> float:
    total = 0.0
    for leg in legs:
        for bend in leg.bends:
            total += math.dist((x, y), bend)
            x, y = bend
        total += math.hypot(leg.x - x, leg.y - y)
        x, y = leg.x, leg.y
    return total
