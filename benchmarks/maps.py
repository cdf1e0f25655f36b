import resource
import tempfile
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path

import django
import pyvips

from benchmarks.figures import Figure
from voyages.charts.images import read_map

WIDTH, HEIGHT = 15_000, 10_000
MOST_MEGABYTES = 300
KINDS = {
    "PNG": ".png[compression=1]",
    "JPEG": ".jpg",
    "progressive JPEG": ".jpg[interlace]",
}


def largest_map() -> Iterator[Figure]:
    # A process's peak never falls, so each kind is drawn in one new process and read in another.
    spawn = get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        spawn.Pool(1, django.setup, maxtasksperchild=1) as pool,
    ):
        for kind, suffix in KINDS.items():
            path = pool.apply(_draw, [folder, suffix])
            grown = pool.apply(_growth_in_reading, [path])
            yield Figure(
                f"Any process’s growth in reading a {kind} of 150 million pixels",
                f"at most {MOST_MEGABYTES} MB",
                f"{grown:.0f} MB",
                f"a file of {path.stat().st_size / 1e6:.0f} MB",
                grown <= MOST_MEGABYTES,
            )
            path.unlink()


def _draw(folder: str, suffix: str) -> Path:
    noise = pyvips.Image.gaussnoise(WIDTH // 50, HEIGHT // 50)
    tile = noise.bandjoin([noise.rot180(), noise.fliphor()]).cast("uchar").resize(5)
    sea = tile.copy(interpretation="srgb").copy_memory().replicate(10, 10)
    sea.write_to_file(f"{folder}/map{suffix}")
    return next(Path(folder).iterdir())


def _growth_in_reading(path: Path) -> float:
    """The decoder's process counts whole, since it is started for this."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with path.open("rb") as file:
        read_map(file)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return max(grown, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) * 1024 / 1e6
