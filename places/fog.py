"""Covering the unexplored parts of a map, before any copy of it is made for players."""

import hashlib
from functools import partial

from places.explored import CELL, Cells, explored, grid
from places.models import Showing
from voyages.charts import map_files
from voyages.charts.layers import PixelFilter, Scene
from voyages.charts.vips import pyvips
from voyages.models import Map

FOG = [224, 222, 211]
# The edge is softened by a blur of this many pixels. Beside an unexplored cell, even at a corner,
# the blurred mask stays below `_CLEAR_FROM`. So the outermost pixels are wholly covered, as they
# must be: a JPEG decoder may tint them with the next block's colour.
_BLUR = 4
_CLEAR_FROM = 220


def for_reader(scene: Scene) -> PixelFilter | None:
    if scene.for_gm or scene.placing is None or (map := scene.placing.map).is_blank:
        return None
    if (showing := Showing.objects.filter(map=map, fogged=True).first()) is None:
        return None
    cells = explored(map)
    key = hashlib.sha256(f"{showing.edition} {cells}".encode()).hexdigest()
    return PixelFilter(key, partial(cover, map, cells))


def cover(map: Map, cells: Cells, image: pyvips.Image) -> pyvips.Image:
    across, down = grid(map)
    bits = bytes(255 * (row >> x & 1) for row in cells for x in range(across))
    mask = pyvips.Image.new_from_memory(bits, across, down, 1, "uchar").zoom(CELL, CELL)
    blurred = mask.gaussblur(_BLUR, min_ampl=0.05).crop(0, 0, image.width, image.height)
    clear = ((blurred - _CLEAR_FROM) * (255 / (255 - _CLEAR_FROM))).cast("uchar")
    return clear.ifthenelse(image, FOG, blend=True)


def shows_a_difference(map: Map, jpeg: bytes) -> bool:
    """Whether players could tell this picture from the one that the map has."""
    if not Showing.objects.filter(map=map, fogged=True).exists():
        return True
    try:
        pictures = map_files.read(map), jpeg
    except FileNotFoundError:
        return True
    cells = explored(map)
    old, new = (
        cover(map, cells, pyvips.Image.jpegload_buffer(each, access="sequential"))
        for each in pictures
    )
    return bool((old != new).max())
