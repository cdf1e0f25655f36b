"""Reading an uploaded map, and making smaller copies of a kept one."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from io import SEEK_END
from pathlib import Path
from typing import IO

from common.refusals import Refusal
from voyages.charts import decoder, limits
from voyages.charts.layers import PixelFilter
from voyages.charts.vips import pyvips

TOO_SLOW = f"That image took over {limits.MAP_SECONDS} seconds to draw. Save it as a PNG or JPEG."

Box = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class MapImage:
    jpeg: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.jpeg).hexdigest()[:16]


def read_map(file: IO[bytes]) -> MapImage:
    """Only the pixels are kept, so nothing else in the file is ever served."""
    size = file.seek(0, SEEK_END)
    if size > limits.MAP_MEGABYTES * 1_000_000:
        raise Refusal(
            f"A map can be at most {limits.MAP_MEGABYTES} MB. That file is {size / 1e6:,.1f} MB."
        )
    file.seek(0)
    with tempfile.TemporaryDirectory(prefix="shipslog-map-") as folder:
        with (upload := Path(folder, "upload")).open("wb") as copy:
            shutil.copyfileobj(file, copy)
        jpeg = _decode_apart(upload)
    kept = pyvips.Image.jpegload_buffer(jpeg)
    return MapImage(jpeg, kept.width, kept.height)


def _decode_apart(upload: Path) -> bytes:
    """In a process of its own, which can be stopped in time and gives all its memory back."""
    command = [sys.executable, "-m", decoder.__name__, str(upload)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=limits.MAP_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(TOO_SLOW) from None
    if done.returncode:
        refused = done.returncode == decoder.REFUSED
        raise Refusal(done.stdout.decode() if refused else decoder.DAMAGED)
    return done.stdout


def shrink(
    jpeg: bytes, side: int, filters: Iterable[PixelFilter] = (), box: Box | None = None
) -> bytes:
    """Filters come first, so that no pixel which they hide is blended into one that is shown."""
    image = pyvips.Image.jpegload_buffer(jpeg, access="sequential")
    for each in filters:
        image = each.apply(image)
    if box:
        left, top, right, bottom = box
        image = image.crop(left, top, right - left, bottom - top)
    small = image.thumbnail_image(side, size="down")
    encoded: bytes = small.jpegsave_buffer(Q=78, keep="none", optimize_coding=True)
    return encoded


def cut(file: IO[bytes], box: Box, side: int, filters: Iterable[PixelFilter] = ()) -> bytes:
    return shrink(file.read(), side, filters, box)
