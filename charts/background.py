"""What a voyage is drawn on: its sea or map, its border, rose and scale."""

import base64
import math
from dataclasses import dataclass
from functools import lru_cache

from charts import coast, images, limits, map_files, symbols
from charts.fog import Fog
from charts.frames import Frame
from charts.label_layout import LabelLayout, around
from charts.pens import Spot, at, path, pen, pinned, plain, text
from charts.projection import BORDER, Projection, round_number
from common import measures


@dataclass(frozen=True, slots=True)
class Size:
    name: str
    width: int
    height: int
    # Between the voyage and the edge.
    margin: int
    lettering: float
    longest_name: int
    # With more than this, lesser marks go unlabelled and keep to the track.
    most_marks: int
    # How large the rose and the signs are drawn.
    rose: float
    signs: float = 1
    # It has no border, and a page lets its sea run on to fill a box of any shape.
    fills: bool = False


WIDE = Size("wide", 860, 500, 60, lettering=14, longest_name=32, most_marks=30, rose=1.1)
MIDDLING = Size("middling", 460, 400, 50, lettering=14, longest_name=24, most_marks=16, rose=0.8)
NARROW = Size("narrow", 340, 400, 44, lettering=13, longest_name=20, most_marks=14, rose=0.65)
FILLING = Size(
    "filling", 960, 720, 70, lettering=15, longest_name=28, most_marks=20, rose=1.1, fills=True
)
# A page has both, and shows the one that fits, so that the lettering never shrinks.
FULL_SIZES = (WIDE, NARROW)

_SEA, _PAPER, _INK = pen(fill="sea"), pen(fill="paper"), pen(fill="ink")
_GRID = pen(stroke="faint", width=0.6, opacity=0.35)
_BAR = pen(fill="paper", stroke="ink", width=0.8)
_FIGURES = pen(fill="ink", stroke="paper", width=3.5, paint_order="stroke")


def open_sea(size: Size, project: Projection, rose: Spot) -> str:
    unit_length = project.scale * measures.active().unit.miles
    step = round_number(size.width / 3.5 / unit_length) * unit_length
    across = range(int(size.width / step) + 1)
    down = range(int(size.height / step) + 1)
    grid = "".join(f"M{project.x % step + n * step:.1f} 0V{size.height}" for n in across)
    grid += "".join(f"M0 {project.y % step + n * step:.1f}H{size.width}" for n in down)
    return (
        blank(size, _SEA)
        + f'<g data-grid="{step:.10g}">{path(grid, _GRID)}</g>'
        + _rhumb_lines(size, rose)
    )


def own_map(
    size: Size,
    project: Projection,
    frame: Frame,
    base: str | None,
    fog: Fog | None,
) -> str:
    """A page fetches the whole map. A file on its own carries just the piece that it shows."""
    left, top, across, down = project.map_box(frame)
    map, zoom = frame.map, across / frame.map.width
    if base is not None:
        query = f"v={map_files.version(map, fog)}&side={limits.SERVED_SIDES[1]}"
        sides = " ".join(str(side) for side in limits.SERVED_SIDES)
        image = _image(f"{base}map.jpg?{query}", left, top, across, down)
        return f'<g data-sides="{sides}">{image}</g>'
    x, y = max(0, int(-left / zoom)), max(0, int(-top / zoom))
    to_x = min(map.width, math.ceil((size.width - left) / zoom))
    to_y = min(map.height, math.ceil((size.height - top) / zoom))
    if to_x <= x or to_y <= y or not map.image.storage.exists(map.image.name or ""):
        return ""
    shares = x / map.width, y / map.height, to_x / map.width, to_y / map.height
    jpeg = images.shrink(map_files.read(map), 2 * size.width, fog, shares)
    piece = base64.b64encode(jpeg).decode()
    box = (left + x * zoom, top + y * zoom, (to_x - x) * zoom, (to_y - y) * zoom)
    return _image(f"data:image/jpeg;base64,{piece}", *box)


def land(size: Size, project: Projection, frame: Frame, base: str | None, fog: Fog | None) -> str:
    left, top, across, _ = project.map_box(frame)
    map, zoom = frame.map, across / frame.map.width
    if base is None:
        return coast.standalone(
            coast.coast_of(map, fog), left, top, zoom, (size.width, size.height)
        )
    return coast.referred_to(f"{base}land.svg", coast.files_of(map, fog), left, top, zoom)


def _image(address: str, x: float, y: float, width: float, height: float) -> str:
    box = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<image href="{plain(address)}" {box} preserveAspectRatio="none"/>'


def blank(size: Size, fill: str = _PAPER) -> str:
    if size.fills:
        return f'<rect x="-200%" y="-200%" width="500%" height="500%" {fill}/>'
    return f'<rect width="{size.width}" height="{size.height}" {fill}/>'


@lru_cache(maxsize=32)
def _rhumb_lines(size: Size, rose: Spot) -> str:
    far = size.width + size.height
    star = f"M-{far} 0H{far}M0-{far}V{far}M-{far}-{far} {far} {far}M-{far} {far} {far}-{far}"
    winds = path(star, pen(stroke="faint", width=0.7, opacity=0.5))
    between = path(star, pen(stroke="danger", width=0.5, opacity=0.25, transform="rotate(22.5)"))
    return at(rose, winds + between)


def place_rose(size: Size, layout: LabelLayout) -> Spot:
    radius = (symbols.ROSE_RADIUS + 4) * size.rose
    inset = BORDER + radius + size.margin / 6
    right, bottom = size.width - inset, size.height - inset
    corners = ((right, inset), (inset, inset), (right, bottom), (inset, bottom))
    box, _ = layout.best(around(corner, radius) for corner in corners)
    layout.take(box)
    return round(box[0] + radius), round(box[1] + radius)


def scale_bar(size: Size, project: Projection, layout: LabelLayout) -> str:
    unit = measures.active().unit
    amount = round_number(min(size.width / 3, 190) / (project.scale * unit.miles))
    length, words = unit.to_miles(amount) * project.scale, f"{amount:,.10g} {unit.named(amount)}"
    across, inset = max(length, 46 + 6 * len(unit.plural)), BORDER + 8
    box, _ = layout.best(
        (x, y, x + across, y + 22)
        for y in (size.height - inset - 22, inset)
        for x in (inset, size.width - inset - across)
    )
    layout.take(box)
    quarter = length / 4
    bar = path(f"M0 0H{length:.1f}V4H0Z", _BAR)
    bar += path(
        f"M0 0h{quarter:.1f}v4H0ZM{2 * quarter:.1f} 0h{quarter:.1f}v4h-{quarter:.1f}Z", _INK
    )
    figure = text(words, 0, -5, size.lettering - 1, _FIGURES, "start")
    names = f"{unit.singular},{unit.plural}"
    scale = f'<g data-scale="{amount:.10g}" data-unit="{names}"><g>{bar}</g>{figure}</g>'
    return at((box[0], box[3] - 5), scale)


def waves(size: Size, layout: LabelLayout) -> str:
    """A few, wherever nothing else is. The fractions of two irrationals scatter them evenly."""
    drawn = []
    for n in range(1, size.width * size.height // 22_000):
        spot = (n * 0.7549 % 1 * size.width, n * 0.5698 % 1 * size.height)
        if not layout.cost(around(spot, 26, 16)):
            drawn.append(pinned(spot, at(spot, symbols.WAVE)))
    return "".join(drawn)


@lru_cache
def border(size: Size) -> str:
    def frame(inset: float, line: str) -> str:
        right, bottom = size.width - inset, size.height - inset
        return path(
            f"M{inset} {inset}H{right}V{bottom}H{inset}Z", f'{line} stroke-linejoin="miter"'
        )

    return (
        frame(BORDER / 2, pen(stroke="paper", width=BORDER))
        + frame(0.6, pen(stroke="faint", width=1.2))
        + frame(5.5, pen(stroke="faint", width=3, stroke_dasharray=size.margin // 2))
        + frame(4, pen(stroke="faint", width=0.6))
        + frame(BORDER, pen(stroke="faint", width=0.6))
    )
