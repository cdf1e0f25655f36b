"""What the players' page costs to draw, and to send."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import median_high
from urllib.parse import urlencode

from django.core.cache import cache
from django.db import transaction
from django.test import Client

from benchmarks import fleet
from benchmarks.figures import Figure, medians, ratio, timed
from benchmarks.play import players_path
from benchmarks.site import HTMX, Site, hidden_fields, serving
from hazards.engine import commands as do
from hazards.engine.route import TypedLeg
from ships.services import fit_out
from voyages.log.entries import Entry
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.services.departure import set_out
from voyages.services.steps import take_step
from voyages.services.undo import undo

MOST_BYTES = 5000
QUIET_DAYS = 7
MOST_DAYS = 30
QUIET = do.Day(hazard="none")


def drawing() -> Iterator[Figure]:
    """In this process, with the cache emptied.

    The explored area is worked out from the whole log once in 32 steps, which a median hides.
    """
    phone = Client(SERVER_NAME="localhost")

    def draw(voyage: Voyage) -> float:
        """After a new day, so that nothing kept for her last state is of use."""
        path = players_path(voyage)
        take_step(voyage=voyage, revision=None, command=QUIET)
        cache.clear()
        seconds = timed(lambda: phone.get(path))
        undo(voyage=voyage, revision=voyage.revision)
        return seconds

    voyages = (
        fleet.ten_years_out(furnished=True),
        _among_others(99),
        fleet.sailed_for(10, furnished=True),
    )
    old, crowded, young = medians(40, *(partial(draw, each) for each in voyages))
    yield ratio("Drawing the players’ page on day 3,650, against day 10", old, young, 1.25)
    yield ratio("The same with 100 voyages in the campaign, against one", crowded, young, 1.25)


@transaction.atomic
def _among_others(others: int) -> Voyage:
    voyage = fleet.sailed_for(9, furnished=True)
    campaign, legs = voyage.ship.campaign, [TypedLeg("Skerry", 100)]
    ships = [fit_out(campaign=campaign, name=f"Tern {n}", preset="cog") for n in range(9)]
    on_map = replace(fleet.WIND, route=True)
    for number in range(others):
        other = set_out(ship=ships[number % 9], origin=voyage.origin, legs=legs, options=on_map)
        take_step(voyage=other, revision=None, command=do.CallOff())
    take_step(voyage=voyage, revision=None, command=QUIET)
    return voyage


def bytes_sent() -> Iterator[Figure]:
    """The gzipped reply to a poll that has yesterday's page, on days that the log folds away."""
    voyages = {
        "on day 10": fleet.sailed_for(9, furnished=True),
        "on day 3,650": fleet.ten_years_out(furnished=True),
        "on a made sea with other ships": fleet.on_a_made_sea(),
    }
    with serving() as site:
        for when, voyage in voyages.items():
            sizes = sorted(map(len, islice(_updates_for_quiet_days(site, voyage), QUIET_DAYS)))
            sent, basis = median_high(sizes), f"{sizes[0]:,} to {sizes[-1]:,}"
            what = f"Bytes to a phone for a quiet day, {when}"
            yield Figure(what, f"at most {MOST_BYTES:,}", f"{sent:,}", basis, sent <= MOST_BYTES)


def _updates_for_quiet_days(site: Site, voyage: Voyage) -> Iterator[bytes]:
    """A day with no hazard may still have a fumble or a sail, and is then passed over."""
    voyage.refresh_from_db()
    for _ in range(MOST_DAYS):
        site.ask(players_path(voyage))
        page = site.body.decode()
        have = " ".join(re.findall(r'data-digest="([^"]+)"', page))
        query = urlencode(hidden_fields(page, "seen", "since") | {"have": have})
        take_step(voyage=voyage, revision=None, command=QUIET)
        if fleet.stand_on(voyage):
            voyage.refresh_from_db()
            continue
        site.ask(f"{players_path(voyage)}?{query}", HTMX | {"Accept-Encoding": "gzip"})
        [today] = PlayersLogbook(voyage).days(voyage.day, voyage.day)
        if Entry(today, voyage.ship.name).quiet:
            yield site.body
    raise RuntimeError("Too few of her days were quiet.")
