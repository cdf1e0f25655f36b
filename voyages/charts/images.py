"""Reading an uploaded map, and cutting a piece out of a kept one."""

import hashlib
import struct
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from typing import IO

from PIL import Image, ImageOps

from common.refusals import Refusal
from voyages.charts import limits

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
NOT_AN_IMAGE = "That file is not a PNG, JPEG, WebP or GIF image."
TOO_MANY_PIXELS = f"A map can have at most {limits.MAP_MEGAPIXELS} million pixels."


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
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except (OSError, ValueError):
        raise Refusal(NOT_AN_IMAGE) from None
    measures = f"That one is {image.width:,} by {image.height:,}."
    if image.width * image.height > limits.MAP_MEGAPIXELS * 1_000_000:
        raise Refusal(f"{TOO_MANY_PIXELS} {measures}")
    if min(image.size) < limits.MAP_LEAST_SIDE:
        raise Refusal(f"A map must be at least {limits.MAP_LEAST_SIDE} pixels each way. {measures}")
    try:
        flat = _on_white(ImageOps.exif_transpose(image))
    # The last two come of damaged EXIF tags, which turning the image writes out again.
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        raise Refusal("That image is damaged or cut short. Save it again.") from None
    flat.thumbnail((limits.MAP_SIDE, limits.MAP_SIDE))
    return MapImage(_jpeg(flat, quality=90), *flat.size)


def cut(file: IO[bytes], box: tuple[int, int, int, int], side: int) -> bytes:
    piece = Image.open(file, formats=["JPEG"]).crop(box)
    piece.thumbnail((side, side))
    return _jpeg(piece, quality=80)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip nearly all of it to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    flat = Image.new("RGB", image.size, "white")
    see_through = image.convert("RGBA")
    flat.paste(see_through, mask=see_through)
    return flat


def _jpeg(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=quality, subsampling=0)
    return file.getvalue()
