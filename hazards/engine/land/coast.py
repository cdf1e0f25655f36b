"""Land as one voyage meets it, in miles from where she set out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from hazards.engine.land.reference import LandRef
from hazards.engine.land.shape import Land, lines
from hazards.engine.route import Spot

# Finds land by its digest.
Lands = Callable[[str], Land]

# In miles. Points that are nearer than this are one, whatever the floats say.
_TOLERANCE = 1e-6
# The side of the squares for which the distance to land is remembered, in miles.
_SQUARE = 4
# Shores that lie within so many times the range of sight make one coast.
_SAME_COAST = 5


@dataclass(frozen=True, slots=True)
class ShoreCrossing:
    """Where a line passes from water to land, or from land to water."""

    after: float
    ashore: bool
    ring: int


class _Shores:
    """Every edge of the land, indexed. The land lies to the left of each, as x and y run."""

    def __init__(self, land: Land) -> None:
        self.shape = land.shape
        self.rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(land.shape)))
        points, rings = shapely.get_coordinates(self.rings, return_index=True)
        joined = rings[:-1] == rings[1:]
        self.ends = np.stack([points[:-1][joined], points[1:][joined]], axis=1)
        self.ring_of = rings[:-1][joined]
        self.tree = shapely.STRtree(lines(self.ends[:, 0], self.ends[:, 1]))


_shores = lru_cache(maxsize=2)(_Shores)


class Coast:
    def __init__(self, land: Land, ref: LandRef) -> None:
        self.land, self.ref, self._shores = land, ref, _shores(land)
        # A forecast asks much the same on every run, and geometry costs more than a whole day.
        self._offing: dict[tuple[float, float], float] = {}
        self._clear: dict[tuple[Spot, int], float] = {}

    @classmethod
    def named(cls, ref: LandRef | None, lands: Lands) -> "Coast | None":
        return cls(lands(ref.digest), ref) if ref else None

    def pixels(self, spot: Spot) -> Spot:
        ref = self.ref
        return ref.x + spot[0] / ref.miles_per_pixel, ref.y - spot[1] / ref.miles_per_pixel

    def miles(self, pixel: Sequence[float]) -> Spot:
        ref = self.ref
        return (pixel[0] - ref.x) * ref.miles_per_pixel, (ref.y - pixel[1]) * ref.miles_per_pixel

    def is_land(self, spot: Spot) -> bool:
        """The shore itself is."""
        return bool(shapely.intersects_xy(self._shores.shape, *self.pixels(spot)))

    def to_shore(self, spot: Spot) -> float:
        """Miles to the nearest shore, from the water or from inland."""
        point = Point(self.pixels(spot))
        _, gaps = self._shores.tree.query_nearest(point, return_distance=True, all_matches=False)
        return float(gaps[0]) * self.ref.miles_per_pixel if len(gaps) else math.inf

    def distance(self, spot: Spot) -> float:
        """Miles from land."""
        return 0 if self.is_land(spot) else self.to_shore(spot)

    def is_within(self, miles: float, spot: Spot) -> bool:
        """Whether any land is so near."""
        square = spot[0] // _SQUARE, spot[1] // _SQUARE
        if (offing := self._offing.get(square)) is None:
            middle = (square[0] + 0.5) * _SQUARE, (square[1] + 0.5) * _SQUARE
            offing = self._offing[square] = self.distance(middle)
        # No point of a square is further than this from its middle.
        if abs(offing - miles) > _SQUARE * 0.71:
            return offing < miles
        reach = (miles + _TOLERANCE) / self.ref.miles_per_pixel
        return bool(shapely.dwithin(self._shores.shape, shapely.points(self.pixels(spot)), reach))

    def is_clear(self, start: Spot, end: Spot) -> bool:
        """Whether that line touches no land."""
        east, north = end[0] - start[0], end[1] - start[1]
        line, length = (end, round(math.atan2(east, north) * 1e9)), math.hypot(east, north)
        if length <= self._clear.get(line, -1):
            return True
        if shapely.intersects(self._shores.shape, self._line(start, end)):
            return False
        self._clear[line] = length
        return True

    def crossings(self, start: Spot, end: Spot) -> list[ShoreCrossing]:
        """In order, with any that lie at either end."""
        shores, length = self._shores, math.dist(start, end)
        if not length:
            return []
        near = shores.tree.query(self._line(start, end))
        (x, y), (to_x, to_y) = self.pixels(start), self.pixels(end)
        ends, scale = shores.ends[near], self.ref.miles_per_pixel**2 / length
        across, down = ends[..., 0] - x, ends[..., 1] - y
        left = (to_x - x) * down - (to_y - y) * across
        # A corner on the line counts for one side only, so that no shore is crossed twice there.
        cut = (left[:, 0] > 0) != (left[:, 1] > 0)
        along, left = ((to_x - x) * across[cut] + (to_y - y) * down[cut]) * scale, left[cut]
        share = left[:, 0] / (left[:, 0] - left[:, 1])
        afters = along[:, 0] + (along[:, 1] - along[:, 0]) * share
        found = zip(
            afters.tolist(),
            (left[:, 0] > 0).tolist(),
            shores.ring_of[near[cut]].tolist(),
            strict=True,
        )
        crossed: list[ShoreCrossing] = []
        for after, ashore, ring in sorted(found):
            if crossed and crossed[-1].ashore != ashore and after - crossed[-1].after < _TOLERANCE:
                crossed.pop()  # It only grazes a corner.
            elif -_TOLERANCE <= after <= length + _TOLERANCE:
                crossed.append(ShoreCrossing(max(0, after), ashore, ring))
        return crossed

    def behind(self, crossing: ShoreCrossing, spot: Spot) -> float:
        """How far `spot` lies inland of that shore, on land or on a lake. 0 if it is to seaward."""
        ring, point = self._shores.rings[crossing.ring], Point(self.pixels(spot))
        inland = Polygon(ring).contains(point) == ring.is_ccw
        return float(ring.distance(point)) * self.ref.miles_per_pixel if inland else 0

    def first_sight(self, path: Sequence[Spot], miles: float) -> tuple[float, Spot, Spot] | None:
        """Of covered land: how far she has run, where that brings her, and the point that she sees.

        A coast that she is following is nothing new, nor is an island that lies off it.
        """
        if self.ref.uncovered is None:
            return None
        reach, shores = miles / self.ref.miles_per_pixel, self._shores
        near = shores.tree.query(self._line(*path), "dwithin", reach)
        if not len(near):
            return None
        edges, rings = shores.tree.geometries, shores.ring_of
        at_dawn = shores.tree.query(Point(self.pixels(path[0])), "dwithin", reach * 1.000001)
        boxes = shapely.box(*np.reshape(self.ref.uncovered, (-1, 4)).T)
        seen = np.union1d(at_dawn, shores.tree.query(boxes, "intersects")[1])
        running_on = near[np.isin(rings[near], rings[seen])]
        followed = shapely.multilinestrings(edges[np.union1d(seen, running_on)])
        fresh = (
            shapely.multilinestrings(edges[near[rings[near] == ring]])
            for ring in np.setdiff1d(rings[near], rings[seen])
        )
        sights = (
            self._sight_of(shore, path, reach)
            for shore in fresh
            if not shapely.dwithin(shore, followed, _SAME_COAST * reach)
        )
        return min(filter(None, sights), default=None)

    def _sight_of(
        self, shore: BaseGeometry, path: Sequence[Spot], reach: float
    ) -> tuple[float, Spot, Spot] | None:
        run = 0.0
        for start, end in pairwise(path):
            if shore.distance(self._line(start, end)) > reach:
                run += math.dist(start, end)
                continue
            short = start
            while math.dist(short, end) > 0.01:
                middle = (short[0] + end[0]) / 2, (short[1] + end[1]) / 2
                seen = shore.distance(self._line(start, middle)) <= reach
                short, end = (short, middle) if seen else (middle, end)
            point = shapely.shortest_line(shore, Point(self.pixels(end))).coords[0]
            return run + math.dist(start, end), end, self.miles(point)
        return None

    def _line(self, *spots: Spot) -> LineString:
        line: LineString = shapely.linestrings([self.pixels(spot) for spot in spots])
        return line
