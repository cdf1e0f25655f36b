"""Fitting miles onto a chart, with north at the top."""

import math
from dataclasses import dataclass

from voyages.charts.pens import Spot
from voyages.models import Placing

LEAST_MILES = 10
# Past this many points of the chart to one pixel, a map is a blur.
MOST_MAGNIFIED = 2


@dataclass(frozen=True, slots=True)
class Projection:
    """`x` and `y` are where the place of departure falls; `scale` is in points to the mile."""

    x: float
    y: float
    scale: float

    def __call__(self, miles: Spot) -> Spot:
        return self.x + miles[0] * self.scale, self.y - miles[1] * self.scale

    def map_box(self, placing: Placing) -> tuple[float, float, float, float]:
        """The left, top, width and height of the whole map."""
        zoom, map = self.scale * placing.miles_per_pixel, placing.map
        left, top = self.x - placing.x * zoom, self.y - placing.y * zoom
        return left, top, map.width * zoom, map.height * zoom


def fit(
    spots: list[Spot],
    width: float,
    height: float,
    margin: float,
    placing: Placing | None,
    least: float = LEAST_MILES,
) -> Projection:
    easts, norths = zip(*spots, strict=True)
    west, east, south, north = min(easts), max(easts), min(norths), max(norths)
    scale = min(
        (width - 2 * margin) / max(east - west, least),
        (height - 2 * margin) / max(north - south, least),
    )
    if placing and placing.map.is_blank:
        placing = None
    if placing:
        filling = max(width / placing.map.width, height / placing.map.height)
        scale = min(scale, max(MOST_MAGNIFIED, filling) / placing.miles_per_pixel)
    x, y = (width - (west + east) * scale) / 2, (height + (south + north) * scale) / 2
    if placing:
        left, top, across, down = Projection(x, y, scale).map_box(placing)
        x += _slide(left, across, width, (width - (east - west) * scale - margin) / 2)
        y += _slide(top, down, height, (height - (north - south) * scale - margin) / 2)
    return Projection(x, y, scale)


def round_number(most: float) -> float:
    """The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return next((step * power for step in (5, 2) if step * power <= most), power)


def _slide(start: float, length: float, view: float, slack: float) -> float:
    """How far to move the map so that it covers the chart, or else lies in the middle of it."""
    wanted = (view - length) / 2 if length < view else min(0, max(view - length, start))
    return max(-slack, min(slack, wanted - start))
