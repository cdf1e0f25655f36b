"""Fitting miles onto a chart, with north at the top."""

import math
from dataclasses import dataclass

from charts.frames import Frame
from charts.limits import BLANK_MILES
from charts.pens import Spot

LEAST_MILES = 10
# At least this many miles of open sea are shown around everything, so that there is some to click.
LEAST_SEA_ROOM = 100
# The width of a chart's printed edge.
BORDER = 7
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

    def map_box(self, frame: Frame) -> tuple[float, float, float, float]:
        """The left, top, width and height of the whole map."""
        zoom, map = self.scale * frame.miles_per_pixel, frame.map
        left, top = self.x - frame.x * zoom, self.y - frame.y * zoom
        return left, top, map.width * zoom, map.height * zoom


def fit(
    spots: list[Spot],
    width: float,
    height: float,
    margin: float,
    frame: Frame | None,
    least: float = LEAST_MILES,
) -> Projection:
    easts, norths = zip(*spots, strict=True)
    west, east, south, north = min(easts), max(easts), min(norths), max(norths)
    scale = min(
        (width - 2 * margin) / max(east - west, least),
        (height - 2 * margin) / max(north - south, least),
    )
    if frame and _is_boundless(frame):
        frame = None
    if frame:
        filling = max(width / frame.map.width, height / frame.map.height)
        scale = min(scale, max(MOST_MAGNIFIED, filling) / frame.miles_per_pixel)
    x, y = (width - (west + east) * scale) / 2, (height + (south + north) * scale) / 2
    if frame:
        left, top, across, down = Projection(x, y, scale).map_box(frame)
        x += _slide(left, across, width, (width - (east - west) * scale - margin) / 2)
        y += _slide(top, down, height, (height - (north - south) * scale - margin) / 2)
    return Projection(x, y, scale)


def overview(spots: list[Spot], width: float, height: float, frame: Frame) -> Projection:
    """The whole of a map, or on a blank one the sea around these spots."""
    if not _is_boundless(frame):
        corners = [frame.miles(0, 0), frame.miles(frame.map.width, frame.map.height)]
        return fit([*corners, *spots], width, height, BORDER, None, least=0)
    easts, norths = zip(*spots, strict=True)
    spare = max(LEAST_SEA_ROOM, (max(easts) - min(easts)) / 5, (max(norths) - min(norths)) / 5)
    corners = [(min(easts) - spare, min(norths) - spare), (max(easts) + spare, max(norths) + spare)]
    return fit(corners, width, height, BORDER, None)


def with_sea_room(spots: list[Spot], width: float, height: float, frame: Frame) -> Projection:
    """These spots and the waters round them, but nothing beyond her map if that can be helped."""
    easts, norths = zip(*spots, strict=True)
    reach = max((max(easts) - min(easts)) * height / width, max(norths) - min(norths))
    margin, map = height / 11, frame.map
    covering = max(width / map.width, height / map.height) / frame.miles_per_pixel
    least = min(max(4 * LEAST_SEA_ROOM, 1.3 * reach), (height - 2 * margin) / covering)
    return fit(spots, width, height, margin, frame, least)


def _is_boundless(frame: Frame) -> bool:
    """The blank chart is too large to show whole, even when land has been painted on it."""
    return frame.map.is_blank or frame.map.width >= BLANK_MILES


def round_number(most: float) -> float:
    """The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return next((step * power for step in (5, 2) if step * power <= most), power)


def _slide(start: float, length: float, view: float, slack: float) -> float:
    """How far to move the map so that it covers the chart, or else lies in the middle of it."""
    wanted = (view - length) / 2 if length < view else min(0, max(view - length, start))
    return max(-slack, min(slack, wanted - start))
