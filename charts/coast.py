"""A map's land as one reader may see it, drawn as a sea chart."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from charts.fog import CELL, Cells, Fog
from charts.models import LandVersion, Map
from charts.pens import pen, plain
from hazards.engine.land.shape import areas

# The rings along a shore are its one line, stroked from wide to narrow.
_STROKES = [
    ("shore", pen(stroke="shallows", width=27)),
    ("shore", pen(stroke="sea", width=25.5)),
    ("shore", pen(stroke="shallows", width=17)),
    ("shore", pen(stroke="sea", width=15)),
    ("shore", pen(stroke="shallows", width=8)),
    ("land", pen(fill="land", fill_rule="evenodd")),
    ("shore", pen(stroke="ink", width=1)),
    ("unknown", pen(fill="paper", fill_rule="evenodd", opacity=0.86)),
    ("beyond", pen(fill="paper", stroke="faint", fill_rule="evenodd")),
]
# In pixels.
_FAR = 100_000


@dataclass(frozen=True)
class CoastDrawing:
    """In the map's pixels. Nothing in it depends on land that is covered."""

    land: BaseGeometry
    # Where land meets the sea, and not where it meets fog or the map's edge.
    shore: BaseGeometry
    unknown: BaseGeometry
    beyond: BaseGeometry


def coast_of(map: Map, fog: Fog | None) -> CoastDrawing:
    return _coast(map.land_version_id or "", map.width, map.height, fog.explored if fog else None)


@lru_cache(maxsize=16)
def _coast(digest: str, width: int, height: int, explored: Cells | None) -> CoastDrawing:
    land = LandVersion.land(digest).shape if digest else shapely.MultiPolygon()
    return uncovered(land, width, height, explored)


def uncovered(
    land: BaseGeometry, width: int, height: int, explored: Cells | None = None
) -> CoastDrawing:
    whole = shapely.box(0, 0, width, height)
    seen = whole if explored is None else uncovered_area(explored) & whole
    land = areas((land & seen).normalize())
    shore = shapely.line_merge(land.boundary - seen.boundary.buffer(0.05)) if land else land
    beyond = shapely.box(-_FAR, -_FAR, _FAR, _FAR) - whole
    return CoastDrawing(land, shore.normalize(), whole - seen, beyond)


@lru_cache(maxsize=16)
def uncovered_area(explored: Cells) -> BaseGeometry:
    """With the steps of its edge smoothed away."""
    runs = [
        shapely.box(run.start() * CELL, y * CELL, run.end() * CELL, (y + 1) * CELL)
        for y, row in enumerate(explored)
        for run in re.finditer("1+", f"{row:b}"[::-1])
    ]
    cells = shapely.union_all(runs)
    return cells.simplify(0.9 * CELL).buffer(-0.9 * CELL, 2).buffer(0.6 * CELL, 3) & cells


@dataclass(frozen=True)
class CoastFile:
    """What a page's chart refers to. Its address has its digest, so a browser fetches it once."""

    names: tuple[str, ...]
    svg: str
    digest: str


def files_of(map: Map, fog: Fog | None) -> tuple[CoastFile, CoastFile]:
    """The land, and apart from it the fog, which moves on days when no new land is found."""
    return _files(map.land_version_id or "", map.width, map.height, fog.explored if fog else None)


@lru_cache(maxsize=16)
def _files(
    digest: str, width: int, height: int, explored: Cells | None
) -> tuple[CoastFile, CoastFile]:
    coast = _coast(digest, width, height, explored)
    return file_of(coast, "land", "shore", "beyond"), file_of(coast, "unknown")


def file_of(coast: CoastDrawing, *names: str) -> CoastFile:
    """Of those parts, or with none named, of all."""
    names = names or tuple(vars(coast))
    paths = "".join(
        f'<path id="{name}" vector-effect="non-scaling-stroke" d="{_outline(vars(coast)[name])}"/>'
        for name in names
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg">{paths}</svg>'
    return CoastFile(names, svg, hashlib.sha256(svg.encode()).hexdigest()[:16])


def referred_to(
    address: str, files: Iterable[CoastFile], left: float, top: float, zoom: float
) -> str:
    held_in = {name: f"{plain(address)}?v={each.digest}" for each in files for name in each.names}
    uses = "".join(f'<use href="{held_in[name]}#{name}" {ink}/>' for name, ink in _STROKES)
    return f'<g transform="translate({left:.2f} {top:.2f}) scale({zoom:.6g})">{uses}</g>'


def standalone(
    coast: CoastDrawing, left: float, top: float, zoom: float, view: tuple[int, int]
) -> str:
    """Just the piece that is in view, in the chart's own points."""
    outlines = {}
    for name, shape in vars(coast).items():
        moved = affine_transform(shape, [zoom, 0, 0, zoom, left, top])
        cut = shapely.clip_by_rect(moved, -20, -20, view[0] + 20, view[1] + 20)
        outlines[name] = _outline(cut.simplify(0.2, preserve_topology=False))
    # A page may hold several charts.
    own = hashlib.sha256(repr(outlines).encode()).hexdigest()[:8]
    paths = "".join(f'<path id="{name}-{own}" d="{d}"/>' for name, d in outlines.items())
    uses = "".join(f'<use href="#{name}-{own}" {ink}/>' for name, ink in _STROKES)
    return f"<defs>{paths}</defs>{uses}"


def _outline(shape: BaseGeometry) -> str:
    """In steps from point to point, which are shorter to write."""
    drawn = []
    for part in shapely.get_parts(shape):
        for line in shapely.get_rings(part) if part.geom_type == "Polygon" else [part]:
            tenths = np.rint(shapely.get_coordinates(line) * 10).astype(int)
            if len(tenths) > 1:
                steps = " ".join(f"{each / 10:.8g}" for each in np.diff(tenths, axis=0).flat)
                drawn.append(f"M{tenths[0][0] / 10} {tenths[0][1] / 10}l{steps}")
    return "".join(drawn).replace(" -", "-")
