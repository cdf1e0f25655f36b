"""Phones that wait, idle and stall."""

import gzip
import random
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from benchmarks import crowd, fleet, urls
from benchmarks.figures import Figure, medians, ratio, timed
from benchmarks.play import CLICKS, paced, players_path
from benchmarks.site import HTMX, Helm, Site, hidden_fields, serving

CAMPAIGNS = 50
PHONES_IN_EACH = 20
STALLED_EACH_WAY = 50
MAP_BYTES = 12_000_000


def click_to_phone() -> Iterator[Figure]:
    """Until a phone has read and unpacked its page, against a voyage that nobody follows.

    The phone connects anew each time, so of three workers it is mostly not on the GM's.
    """
    for workers, where in ((1, ""), (3, ", with three workers")):
        with serving("--workers", str(workers)) as site:
            taken = _with_and_without_a_phone(site)
        yield ratio(f"From a click to a waiting phone{where}, against the click", *taken, 3)


def _with_and_without_a_phone(site: Site) -> list[float]:
    voyage = fleet.sailed_for(10, furnished=True)
    followed, alone, path = (
        Helm(site, voyage),
        Helm(site, fleet.sailed_for(10, furnished=True)),
        players_path(voyage),
    )
    site.ask(path)
    page = site.body

    def until_the_phone_has_it() -> float:
        view = urlencode(hidden_fields(page.decode(), "seen", "show", "since"))

        def click_and_read() -> None:
            nonlocal page
            followed.next_day()
            page = gzip.decompress(phone.getresponse().read())

        # A new connection each time, so that any worker may get it.
        with closing(HTTPConnection("127.0.0.1", site.server.port)) as phone:
            phone.request("GET", f"{path}?{view}&wait=1", None, HTMX | {"Accept-Encoding": "gzip"})
            _pause()
            return timed(click_and_read)

    def click() -> float:
        _pause()
        return alone.next_day()

    return medians(40, until_the_phone_has_it, click)


def _pause() -> None:
    """Of any length, so that clicks do not keep step with the server's looks at the database."""
    time.sleep(random.uniform(0.1, 0.2))


def idle() -> Iterator[Figure]:
    """The web worker's processor time. If it cannot keep up with polling, the ratio errs high."""
    voyages = [fleet.sailed_for(days, furnished=True) for days in [1] * (CAMPAIGNS - 1) + [10]]
    paths = [players_path(voyage) for voyage in voyages] * PHONES_IN_EACH
    with serving() as site:
        alone = Helm(site, fleet.sailed_for(10, furnished=True))
        quiet = paced(alone, CLICKS // 2)
        # The server would drop it after 30 idle seconds. It opens again when it is next used.
        site.line.close()
        with crowd.polling(site.server.port, paths):
            polling = _processor_share(site, 10)
        with crowd.polling(site.server.port, paths, held=True) as replies:
            waiting = _processor_share(site, 25)
            busy = paced(Helm(site, voyages[-1]), CLICKS)
        quiet += paced(alone, CLICKS // 2)
    what = f"Processor time a second for {len(paths):,} idle phones, against polling each second"
    yield ratio(what, waiting, polling, 0.05, places=3)
    yield ratio("“Next day” with those phones, against idle", median(busy), median(quiet), 2)
    yield crowd.errors(replies)


def _processor_share(site: Site, seconds: float) -> float:
    before = site.processor_seconds()
    time.sleep(seconds)
    return (site.processor_seconds() - before) / seconds


def stalled() -> Iterator[Figure]:
    """Half have sent part of a form, and half have stopped reading a large file."""
    urls.LARGE_FILE.write_bytes(random.randbytes(MAP_BYTES))
    upload = b"POST /login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 900\r\n\r\nusername="
    download = b"GET /large/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with serving() as site:
        alone, helm = (Helm(site, fleet.sailed_for(10, furnished=True)) for _ in range(2))
        quiet = paced(alone, CLICKS // 2)
        with ExitStack() as phones:
            for request in [upload, download] * STALLED_EACH_WAY:
                phone = socket.create_connection(("127.0.0.1", site.server.port), 30)
                phones.enter_context(phone).sendall(request)
                if request == download and phone.recv(12) != b"HTTP/1.1 200":
                    raise RuntimeError("The download did not begin.")
            busy = paced(helm, CLICKS)
        quiet += paced(alone, CLICKS // 2)
    what = f"“Next day” with {2 * STALLED_EACH_WAY} stalled phones, against idle"
    yield ratio(what, median(busy), median(quiet), 2)
