"""Where a ship is who keeps to her timetable, and when two ships come within sight."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from hazards.engine.others import MOST_CORNERS, OtherShip
from hazards.engine.route import Spot

# A ship that only grazes the edge of a range is within it, whatever the floats say.
TOLERANCE = 1e-6


class Track:
    """A line through some points, measured from the first."""

    def __init__(self, spots: Sequence[Spot]) -> None:
        self.spots = spots
        self.marks = [0.0, *accumulate(map(math.dist, spots, spots[1:]))]
        self.miles = self.marks[-1]

    def after(self, miles: float) -> Spot:
        if (number := bisect_right(self.marks, miles)) == len(self.marks):
            return self.spots[-1]
        (x, y), (to_x, to_y) = self.spots[number - 1 : number + 1]
        before, beyond = self.marks[number - 1 : number + 1]
        share = (miles - before) / (beyond - before)
        return x + (to_x - x) * share, y + (to_y - y) * share


class Passage:
    """One ship's day, from dawn, which is 0, to the next, which is 1."""

    def __init__(self, spots: Sequence[Spot], pace: float | None = None) -> None:
        """She lies at the last point once she is there. With no `pace`, that takes all day."""
        self.track = Track(spots)
        self.pace = self.track.miles if pace is None else pace

    def at(self, time: float) -> Spot:
        return self.track.after(self.pace * time)

    @property
    def turns(self) -> list[float]:
        return [mark / self.pace for mark in self.track.marks if 0 < mark < self.pace]


def at_dawn(ship: OtherShip, day: int) -> Spot:
    if not ship.route or day <= ship.from_day:
        return ship.at
    track = Track([ship.at, *ship.route])
    return track.after(_along(ship, track, (day - ship.from_day) * ship.pace))


def on_day(ship: OtherShip, day: int) -> OtherShip:
    """With only as much of her timetable as that day takes."""
    if not ship.route or day < ship.from_day:
        return replace(ship, route=(), patrol=False) if ship.route else ship
    track, begun = Track([ship.at, *ship.route]), (day - ship.from_day) * ship.pace
    start, end = (track.after(_along(ship, track, miles)) for miles in (begun, begun + ship.pace))
    route = (*_corners(ship, track, begun), end)
    return replace(ship, at=start, route=route * (route != (start,)), patrol=False, from_day=day)


def way_ahead(ship: OtherShip, day: int) -> tuple[Spot, ...]:
    """From that dawn to the end that she is making for."""
    if not ship.route:
        return (ship.at,)
    track, sailed = Track([ship.at, *ship.route]), max(0, day - ship.from_day) * ship.pace
    along = _along(ship, track, sailed)
    turns = list(zip(track.marks, track.spots, strict=True))
    if ship.patrol and track.miles and sailed % (2 * track.miles) >= track.miles:
        return at_dawn(ship, day), *(spot for mark, spot in reversed(turns) if mark < along)
    return at_dawn(ship, day), *(spot for mark, spot in turns if mark > along)


def _along(ship: OtherShip, track: Track, sailed: float) -> float:
    """How far from its start so many miles have brought her."""
    if not (ship.patrol and track.miles):
        return sailed
    return track.miles - abs(sailed % (2 * track.miles) - track.miles)


def _corners(ship: OtherShip, track: Track, begun: float) -> list[Spot]:
    """Those that she turns in a day."""
    turns = list(zip(track.marks, track.spots, strict=True))
    if not (ship.patrol and track.miles):
        return [spot for mark, spot in turns[:-1] if begun < mark < begun + ship.pace]
    lap = 2 * track.miles
    turns += [(lap - mark, spot) for mark, spot in reversed(turns[1:-1])]
    begun %= lap
    # On a beat of a few yards, the turns beyond these change nothing.
    laps = min(math.ceil((begun + ship.pace) / lap), MOST_CORNERS // len(turns) + 2)
    every = ((mark + number * lap, spot) for number in range(laps) for mark, spot in turns)
    return [spot for mark, spot in every if begun < mark < begun + ship.pace][: MOST_CORNERS - 1]


def first_within(miles: float, ours: Passage, theirs: Passage) -> float | None:
    """The time of day at which the two are first so near."""
    reach = miles + TOLERANCE / 2
    for begins, ends in pairwise(sorted({0.0, *ours.turns, *theirs.turns, 1.0})):
        (x, y), (to_x, to_y) = _gap(ours, theirs, begins), _gap(ours, theirs, ends)
        east, north = to_x - x, to_y - y
        if not (speed := east**2 + north**2):
            continue
        nearest = -(x * east + y * north) / speed
        off = (x * north - y * east) ** 2 / speed
        if off <= reach**2:
            half = math.sqrt((reach**2 - off) / speed)
            if nearest + half >= 0 and (share := max(0, nearest - half)) <= 1:
                return begins + (ends - begins) * share
    return None


def _gap(ours: Passage, theirs: Passage, time: float) -> Spot:
    (x, y), (their_x, their_y) = ours.at(time), theirs.at(time)
    return their_x - x, their_y - y
