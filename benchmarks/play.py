"""The bridge and the players' page, over HTTP."""

import re
import time
from collections.abc import Iterator
from itertools import cycle
from statistics import median
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks import crowd, fleet
from benchmarks.figures import Figure, medians, ratio
from benchmarks.site import GZIP, HTMX, Helm, hidden_fields, serving
from tests.installations import wait_for
from voyages.forecasts.services import start_forecast
from voyages.jobs.services import cancel
from voyages.models import Voyage

PHONES = 200
CLICKS = 24
# Less than a second, so that every poll of the crowd finds a change and is sent the page.
SECONDS_BETWEEN_CLICKS = 0.37


def next_day() -> Iterator[Figure]:
    """The button's form as htmx sends it. Each click commits, and is answered with the bridge."""
    voyage = fleet.on_a_made_sea()
    with serving() as site:
        helm = Helm(site, voyage)

        def whole_day(headers: dict | None = None) -> float:
            """One that stops for a sail is played out, and not counted."""
            seconds = helm.next_day(headers)
            if not fleet.stand_on(voyage):
                return seconds
            helm.open()
            return whole_day(headers)

        day, empty = medians(40, whole_day, site.empty_view)
        sizes, coasts = [], set()
        for _ in range(9):
            whole_day(GZIP)
            sizes.append(len(site.body) / 1000)
            coasts |= set(re.findall(r'href="([^"#]+)#shore"', site.text))
    yield ratio("“Next day” on a made sea with other ships, against an empty view", day, empty, 35)
    basis = f"the largest of {len(sizes)} days"
    yield Figure("Its reply", "at most 15 kB", f"{max(sizes):.1f} kB", basis, max(sizes) <= 15)
    yield Figure(
        "Addresses of the coast in those days", "1", str(len(coasts)), "", len(coasts) == 1
    )


def long_log() -> Iterator[Figure]:
    """Queries are counted with Django's test client, on the same database."""
    voyages = fleet.ten_years_out(), fleet.sailed_for(10)
    # A click moves the day on, so day 10 is days 8 to 12 of several voyages.
    others = [fleet.sailed_for(7) for _ in range(8)]
    with serving() as site:
        old, young = (Helm(site, voyage) for voyage in voyages)
        opening = medians(40, old.open, young.open)
        yield ratio("Opening the bridge on day 3,650, against day 10", *opening, 1.25)
        yield _as_many(site.queries(old.path), site.queries(young.path))
        turns = cycle([Helm(site, voyage) for voyage in others])
        clicks = medians(40, old.next_day, lambda: next(turns).next_day())
        yield ratio("“Next day” on day 3,650, against day 10", *clicks, 1.25)
        # A day of repairs writes to the ship as well, so take the quietest of a few.
        yield _as_many(
            *(min(helm.queries_for_next_day() for _ in range(5)) for helm in (old, young))
        )


def _as_many(old: int, young: int) -> Figure:
    return Figure("Its queries", "as many", str(old), f"{young} on day 10", old == young)


def poll() -> Iterator[Figure]:
    voyage = fleet.sailed_for(10)
    with serving() as site:
        for whose, path, view in (
            ("players’", players_path(voyage), ("seen", "show", "since")),
            ("GM’s", voyage.get_absolute_url(), ("seen",)),
        ):
            site.ask(path)
            again = f"{path}?{urlencode(hidden_fields(site.text, *view))}"
            taken = medians(
                500,
                lambda again=again: site.ask(again, HTMX, status=204),
                lambda: site.ask("/empty/"),
            )
            yield ratio(f"A {whose} poll that finds nothing, against an empty view", *taken, 4)
            queries = site.queries(again, headers=HTMX)
            yield Figure("Its queries", "1", str(queries), "", queries == 1)


def while_forecasting() -> Iterator[Figure]:
    """The server's own job process plays it. Idle clicks are taken before and after."""
    with serving() as site:
        alone = Helm(site, fleet.sailed_for(10))
        idle = paced(alone, CLICKS // 2)
        helm = Helm(site, fleet.sailed_for(10))
        job = start_forecast(voyage=fleet.passage(), runs=100_000)
        began = wait_for(lambda: job.chunks.filter(done=True).count())
        busy = paced(helm, CLICKS)
        job.refresh_from_db()
        if not job.running or job.chunks.filter(done=True).count() == began:
            raise RuntimeError("The forecast did not run all the while.")
        cancel(job=job)
        wait_for(lambda: not job.chunks.filter(done=False, attempts__gt=0).exists())
        idle += paced(alone, CLICKS // 2)
    yield ratio("“Next day” while a forecast runs, against idle", median(busy), median(idle), 2)


def while_polled() -> Iterator[Figure]:
    """At a table's pace. With no pause between clicks, each would wait for the players' page."""
    voyage = fleet.sailed_for(10)
    with serving() as site:
        alone = Helm(site, fleet.sailed_for(10))
        idle = paced(alone, CLICKS // 2)
        with crowd.polling(site.server.port, [players_path(voyage)] * PHONES) as replies:
            busy = paced(Helm(site, voyage), CLICKS)
        idle += paced(alone, CLICKS // 2)
    yield ratio(
        f"“Next day” while {PHONES} players poll, against idle", median(busy), median(idle), 2
    )
    yield crowd.errors(replies)


def paced(helm: Helm, clicks: int) -> list[float]:
    def click() -> float:
        time.sleep(SECONDS_BETWEEN_CLICKS)
        return helm.next_day()

    return [click() for _ in range(clicks)]


def players_path(voyage: Voyage) -> str:
    return reverse("players-campaign", args=[voyage.ship.campaign.shared_link.token])
