"""What the players' page costs to draw, and to send."""

import gzip
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from django.core.cache import cache
from django.db import transaction
from django.test import Client

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio, timed
from benchmarks.play import players_path
from benchmarks.site import HTMX, hidden_fields, serving
from hazards.engine import commands as do
from hazards.engine.route import TypedLeg
from ships.services import fit_out
from voyages.models import Voyage
from voyages.services.departure import set_out
from voyages.services.steps import take_step

MOST_BYTES = 5000
QUIET = do.Day(hazard="none")


def drawing() -> Iterator[Figure]:
    phone = Client(SERVER_NAME="localhost")

    def draw(path: str) -> float:
        cache.clear()
        return timed(lambda: phone.get(path))

    voyages = fleet.ten_years_out(), _among_others(99), fleet.sailed_for(10)
    old, crowded, young = medians(40, *(partial(draw, players_path(each)) for each in voyages))
    yield ratio("Drawing the players’ page on day 3,650, against day 10", old, young, 1.25)
    yield ratio("The same with 100 voyages in the campaign, against one", crowded, young, 1.25)


@transaction.atomic
def _among_others(others: int) -> Voyage:
    voyage = fleet.sailed_for(9)
    campaign, legs = voyage.ship.campaign, [TypedLeg("Skerry", 100)]
    ships = [fit_out(campaign=campaign, name=f"Tern {n}", preset="cog") for n in range(9)]
    for number in range(others):
        other = set_out(ship=ships[number % 9], origin="Quay", legs=legs, options=fleet.WIND)
        take_step(voyage=other, revision=None, command=do.CallOff())
    take_step(voyage=voyage, revision=None, command=QUIET)
    return voyage


def bytes_sent() -> Iterator[Figure]:
    voyages = {"10": fleet.sailed_for(9), "3,650": fleet.ten_years_out()}
    with serving() as site:
        for day, voyage in voyages.items():
            voyage.refresh_from_db()
            site.ask(players_path(voyage))
            page = site.body.decode()
            have = " ".join(re.findall(r'data-digest="([^"]+)"', page))
            query = urlencode(hidden_fields(page, "seen", "since") | {"have": have})
            take_step(voyage=voyage, revision=None, command=QUIET)
            site.ask(f"{players_path(voyage)}?{query}", HTMX | {"Accept-Encoding": "gzip"})
            sent, basis = len(site.body), f"{len(gzip.decompress(site.body)):,} unpacked"
            what = f"Bytes to a phone for a quiet day, on day {day}"
            yield Figure(what, f"at most {MOST_BYTES:,}", f"{sent:,}", basis, sent <= MOST_BYTES)
