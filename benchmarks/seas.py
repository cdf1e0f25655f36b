"""Making a sea, and finding the way round a long coast."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, count, cycle
from random import Random
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio, timed
from benchmarks.maps import megabytes
from benchmarks.site import CSRF_TOKEN, FORM, Helm, Site, serving
from hazards.engine.land.passage import passage
from seas.made.making import KINDS
from seas.real import real_sea
from seas.services import store_sea
from ships.services import fit_out
from tests.routes.forms import forms_on

MOST_MEGABYTES = 100


def making_and_plotting() -> Iterator[Figure]:
    """Seas are asked for over HTTP. Passages of the North Atlantic are timed in this process."""
    sea = real_sea("north-atlantic")
    corners, pairs = sum(map(len, sea.land.rings)), list(combinations(sea.ports, 2))
    pairs = Random(1).sample(pairs, 40)
    plot = partial(
        passage, sea.land, miles_per_pixel=sea.miles_per_pixel, size=(sea.width, sea.height)
    )
    ends, seeds = cycle([(start.spot, end.spot) for start, end in pairs]), count()
    with serving() as site:
        helm, pid = Helm(site, fleet.sailed_for(10)), site.server.process.pid
        before = megabytes(pid, "VmRSS")
        path = reverse("campaign-seas", args=[fleet.new_campaign().pk])

        def make(kind: str) -> float:
            return site.ask(f"{path}?kind={kind}&seed={next(seeds)}")

        day, *made = medians(9, helm.next_day, *(partial(make, kind) for kind in KINDS))
        what = "Making and drawing a sea of the slowest kind, against “Next day”"
        yield ratio(what, max(made), day, 50)
        taken = medians(len(pairs), lambda: timed(lambda: plot(*next(ends))), helm.next_day)
        yield ratio(f"Plotting a passage among {corners:,} corners, against “Next day”", *taken, 10)

        campaign = fleet.new_campaign()
        store_sea(campaign=campaign, sea=sea)
        ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
        for start, end in pairs:
            _ask_the_way(site, ship.pk, start.name, end.name)
        peaks = megabytes(pid, "VmHWM")
    grown = max(peaks[each] - before[each] for each in before)
    yield Figure(
        "Any server process’s growth in making seas and plotting",
        f"at most {MOST_MEGABYTES} MB",
        f"{grown:.0f} MB",
        f"{next(seeds)} seas and {len(pairs)} passages",
        grown <= MOST_MEGABYTES,
    )


def _ask_the_way(site: Site, ship_id: int, origin: str, destination: str) -> None:
    """As Set out does, when its ports are changed."""
    path = reverse("voyage-outlook", args=[ship_id])
    page = site.client.get(reverse("voyage-new", args=[ship_id]))
    form = next(each for each in forms_on(page) if each.path == path)
    typed = {"origin": origin, "destination": destination, "csrfmiddlewaretoken": CSRF_TOKEN}
    site.ask(path, FORM, urlencode(form.values | typed, doseq=True))
