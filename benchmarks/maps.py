"""A large map in each encoding, uploaded to a real server."""

import base64
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pyvips
from django.urls import reverse
from PIL import Image

from benchmarks import fleet
from benchmarks.figures import Figure
from benchmarks.site import Site, serving
from charts.limits import MAP_MEMORY_MEGABYTES

ORDINARY_MEGABYTES = 300
ORDINARY = {
    "a PNG": (15_000, 10_000, "png[compression=1]"),
    "a transparent PNG": (20_000, 7_500, "png[compression=1]"),
    "a JPEG": (15_000, 10_000, "jpg"),
}
OTHERS = {
    "a WebP": (15_000, 10_000, "webp[effort=0]"),
    "a GIF": (10_200, 6_600, "gif"),
    "a progressive JPEG": (10_200, 6_600, "jpg[interlace,subsample_mode=off]"),
    "a transparent, interlaced PNG": (10_200, 6_600, "png[interlace,compression=1]"),
    "a lossless WebP": (10_200, 6_600, "webp[lossless,effort=1,Q=25]"),
    "an AVIF": (10_200, 6_600, "avif[effort=0,subsample_mode=off,bitdepth=8]"),
    "a transparent, 10-bit AVIF": (10_200, 6_600, "avif[effort=0,subsample_mode=off,bitdepth=10]"),
    "an SVG that holds a PNG": (10_200, 6_600, "svg"),
}


def largest_map() -> Iterator[Figure]:
    """The greatest growth of the server or a process under it. The decoder's counts whole."""
    with serving() as site:
        # Peaks never fall, so what the server keeps of one upload counts against the next too.
        before = megabytes(site.server.process.pid, "VmRSS")
        for what, kinds, target in (
            ("a PNG or JPEG of 150 million pixels", ORDINARY, ORDINARY_MEGABYTES),
            (f"a large map in {len(OTHERS)} other encodings", OTHERS, MAP_MEMORY_MEGABYTES),
        ):
            grown = {}
            for kind, (width, height, saved_as) in kinds.items():
                file = _draw(width, height, saved_as, transparent="transparent" in kind)
                peaks = _peaks_in_uploading(site, file)
                grown[kind] = max(peak - before.get(pid, 0) for pid, peak in peaks.items())
            worst = max(grown, key=grown.__getitem__)
            figures = f"at most {target:,} MB", f"{grown[worst]:,.0f} MB"
            yield Figure(f"Memory to take {what}", *figures, worst, grown[worst] <= target)


def _draw(width: int, height: int, saved_as: str, *, transparent: bool) -> bytes:
    # Lossy WebP can encode so large a picture only if it is plain. Lossless WebP would take less
    # memory for one of few colours.
    square = 128 if "lossless" in saved_as else 512
    noise = pyvips.Image.gaussnoise(width // square + 1, height // square + 1).copy_memory()
    squares = noise.bandjoin([noise.rot180(), noise.fliphor()]).cast("uchar").copy_memory()
    sea = squares.copy(interpretation="srgb").zoom(square, square).crop(0, 0, width, height)
    if saved_as == "svg":
        png = base64.b64encode(sea.pngsave_buffer(compression=1)).decode()
        size = f'width="{width}" height="{height}"'
        picture = f'<image {size} href="data:image/png;base64,{png}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'.encode()
    with tempfile.TemporaryDirectory() as folder:
        if saved_as == "gif":
            # libvips is slow to choose a palette.
            grey = Image.frombytes("L", (width, height), sea[0].write_to_memory())
            grey.save(f"{folder}/map.gif", optimize=False, disposal=2)
        else:
            (sea.bandjoin(200) if transparent else sea).write_to_file(f"{folder}/map.{saved_as}")
        return next(Path(folder).iterdir()).read_bytes()


def _peaks_in_uploading(site: Site, file: bytes) -> dict[int, float]:
    path = reverse("campaign-charts", args=[fleet.new_campaign().pk])
    # The server may have closed a connection that was idle while the map was drawn.
    site.line.close()
    peaks: dict[int, float] = {}
    with ThreadPoolExecutor(1) as thread:
        upload = thread.submit(site.upload, path, {"do": "upload"}, {"image": file}, status=302)
        while wait([upload], timeout=0.005).not_done:
            peaks |= megabytes(site.server.process.pid, "VmHWM")
        upload.result()
    return peaks | megabytes(site.server.process.pid, "VmHWM")


def megabytes(pid: int, figure: str) -> dict[int, float]:
    """Of a process and all its descendants, any of which may end while it is read."""
    found = {}
    with suppress(FileNotFoundError, ProcessLookupError):
        for size in re.findall(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            found[pid] = int(size) * 1024 / 1e6
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                found |= megabytes(int(child), figure)
    return found
