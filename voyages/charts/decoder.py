"""Turns an uploaded picture into the JPEG that is kept. `images.read_map` runs it as a program.

It takes a file's path, and prints the JPEG, or else prints the reason and exits with `REFUSED`.
"""

import sys
from pathlib import Path

from common.refusals import Refusal
from voyages.charts import encodings, limits
from voyages.charts.vips import pyvips

REFUSED = 3
NOT_AN_IMAGE = "That file is not a PNG, JPEG, WebP or GIF image, nor an AVIF or SVG."
TOO_MANY_PIXELS = f"A map can have at most {limits.MAP_MEGAPIXELS} million pixels."
DAMAGED = "That image is damaged or cut short. Save it again."
SAVE_PLAINLY = (
    "Save it as a PNG or JPEG with “interlaced” and “progressive” turned off, "
    f"which can have {limits.MAP_MEGAPIXELS} million."
)


def decode(path: str) -> bytes:
    # Read as a source, an SVG has no address of its own, and librsvg then follows no reference.
    source = pyvips.Source.new_from_file(path)
    try:
        header = pyvips.Image.new_from_source(source, "", access="sequential")
    except pyvips.Error as error:
        raise Refusal(
            NOT_AN_IMAGE if "not in a known format" in error.detail else DAMAGED
        ) from None
    # A drawing has no pixels of its own, so it is drawn as large as a map is kept.
    drawing = header.get("vips-loader").startswith("svg")
    if not drawing:
        _require_size(header.width, header.height)
    try:
        _require_room(path, header)
        if header.get("vips-loader").startswith("gif"):
            source = pyvips.Source.new_from_file(_gif_as_png(path))
        image = pyvips.Image.thumbnail_source(
            source,
            limits.MAP_SIDE,
            size="both" if drawing else "down",
            option_string="fail_on=error",
        )
        if drawing:
            _require_size(image.width, image.height)
        # To a file, so that the JPEG does not grow in memory beside a picture that is held whole.
        _save_as_kept(image, kept := f"{path}.jpg")
    # The last two are how Pillow reports a damaged file.
    except (pyvips.Error, OSError, SyntaxError):
        raise Refusal(DAMAGED) from None
    del image, header
    return Path(kept).read_bytes()


def _gif_as_png(path: str) -> str:
    """libvips would hold four bytes for each of a GIF's pixels. Pillow holds one."""
    from PIL import GifImagePlugin, Image

    Image.MAX_IMAGE_PIXELS = limits.MAP_MEGAPIXELS * 1_000_000
    with GifImagePlugin.GifImageFile(path) as gif:
        gif.save(png := f"{path}.png", compress_level=1)
        gif.close()
    return png


def _save_as_kept(image: pyvips.Image, path: str) -> None:
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True)
    image = image.colourspace("srgb")
    on_white = image.flatten(background=255) if image.hasalpha() else image
    # With no subsampling each block of 8 by 8 pixels stands alone, so a filter can hide it wholly.
    on_white.jpegsave(path, Q=82, keep="none", subsample_mode="off")


def _require_room(path: str, header: pyvips.Image) -> None:
    encoding = encodings.decoded_whole(path, header)
    if encoding and header.width * header.height > encoding.megapixels * 1_000_000:
        raise Refusal(
            f"That is {encoding.name}, which must be held whole in memory to be read, so one like "
            f"it can have at most {encoding.megapixels} million pixels. "
            f"It is {header.width:,} by {header.height:,}. {SAVE_PLAINLY}"
        )


def _require_size(width: int, height: int) -> None:
    measures = f"That one is {width:,} by {height:,}."
    if width * height > limits.MAP_MEGAPIXELS * 1_000_000:
        raise Refusal(f"{TOO_MANY_PIXELS} {measures}")
    if width > limits.MAP_WIDTH:
        raise Refusal(f"A map can be at most {limits.MAP_WIDTH:,} pixels wide. {measures}")
    if min(width, height) < (least := limits.MAP_LEAST_SIDE):
        raise Refusal(f"A map must be at least {least} pixels each way. {measures}")


if __name__ == "__main__":
    # Each thread holds strips of the whole width, so more cores would mean more memory.
    pyvips.concurrency_set(1)
    try:
        sys.stdout.buffer.write(decode(sys.argv[1]))
    except Refusal as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        sys.exit(REFUSED)
