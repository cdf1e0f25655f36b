from collections.abc import Iterator
from functools import partial

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import serving

FORMATS = {"md": "Markdown", "csv": "CSV", "json": "JSON"}


def long_exports() -> Iterator[Figure]:
    """The GM's copies. Memory is the highest resident size of any of the server's processes."""
    voyages = fleet.ten_years_out(), fleet.sailed_for(365)
    with serving() as site:
        for extension, name in FORMATS.items():
            paths = (f"{voyage.get_absolute_url()}export.{extension}" for voyage in voyages)
            taken = medians(5, *(partial(site.ask, path) for path in paths))
            yield ratio(f"Exporting 3,650 days as {name}, against 365", *taken, 12)
        peak = site.peak_megabytes()
    yield Figure("The server’s peak memory", "under 200 MB", f"{peak:.0f} MB", "", peak < 200)
