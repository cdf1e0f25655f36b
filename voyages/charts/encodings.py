"""The encodings that cannot be read a strip at a time, and how many pixels each may have.

Reading a map should take no more than 300 MB. These are decoded whole, so each is allowed the
pixels that fit, but never too few for a usual map. The benchmarks' `map` row measures them.
"""

import os
import struct
from dataclasses import dataclass

from voyages.charts.vips import pyvips

# What is left of the 300 MB, beside the decoder itself and the picture that it is making.
_ROOM = 204_000_000
_ROOM_IN_WEBP = 185_000_000
_ROOM_IN_AVIF = 250_000_000
# Those figures allow for strips of this width.
_USUAL_WIDTH = 10_240
# Mapping programs' usual large sizes, 10,200 by 6,600 and 8,192 square, are taken at any cost.
_LEAST_MEGAPIXELS = 68


@dataclass(frozen=True)
class Encoding:
    # As in "a progressive JPEG".
    name: str
    bytes_a_pixel: float
    room: int = _ROOM

    @property
    def megapixels(self) -> int:
        return max(_LEAST_MEGAPIXELS, int(self.room / self.bytes_a_pixel / 1e6))


def decoded_whole(path: str, header: pyvips.Image) -> Encoding | None:
    """None for a picture that is read in strips."""
    loader = header.get("vips-loader").partition("load")[0]
    interlaced = header.get_typeof("interlaced") and header.get("interlaced")
    deep = header.format == "ushort"
    # The decoders of WebP and AVIF hold the file as well.
    size = os.path.getsize(path)
    extra = _extra_bytes(header)
    match loader:
        case "jpeg" if header.get("jpeg-multiscan"):
            return Encoding("a progressive JPEG", _jpeg_bytes_a_pixel(path), _ROOM - extra)
        case "png" if interlaced:
            return Encoding("an interlaced PNG", header.bands * (2 if deep else 1), _ROOM - extra)
        case "gif":
            # One more for the backdrop that an animation's next frame would start from.
            return Encoding("a GIF", 2)
        case "webp":
            return _webp(path, _ROOM_IN_WEBP - size)
        case "heif":
            return Encoding("an AVIF", 26 if deep else 19, _ROOM_IN_AVIF - size - extra)
    return None


def _extra_bytes(header: pyvips.Image) -> int:
    """For wider strips than usual, and for the whole copy that turning a photograph takes."""
    turned = header.get_typeof("orientation") and header.get("orientation") > 1
    wider_by: int = max(0, header.width - _USUAL_WIDTH)
    return wider_by * (18_000 if header.hasalpha() else 5_000) + (70_000_000 if turned else 0)


def _jpeg_bytes_a_pixel(path: str) -> float:
    """Two bytes for every sample. Colour often has fewer samples than there are pixels."""
    # Imported late, to spare other pictures its memory.
    from PIL.JpegImagePlugin import JpegImageFile

    with JpegImageFile(path) as jpeg:
        samples = [across * down for _, across, down, _ in jpeg.layer]
    return 2 * sum(samples) / max(samples)


def _webp(path: str, room: int) -> Encoding | None:
    """libvips does not say how a WebP is compressed, but the names of its chunks do."""
    with open(path, "rb") as file:
        file.seek(12)
        while len(head := file.read(10)) == 10:
            name, length, _, first_bits = struct.unpack("<4sIBB", head)
            match name:
                case b"VP8 ":
                    return None
                case b"VP8L":
                    return Encoding("a lossless WebP", 4, room)
                case b"ALPH":
                    # Transparency is a lossless picture of its own, and smaller with a palette.
                    has_palette = first_bits & 0b111 == 0b111
                    return Encoding("a transparent WebP", 2 if has_palette else 5, room)
                case b"ANIM":
                    return Encoding("an animated WebP", 5, room)
            file.seek(length + length % 2 - 2, os.SEEK_CUR)
    return None
