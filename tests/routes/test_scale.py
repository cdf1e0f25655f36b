"""A campaign ten times the size takes no more queries on any page."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from aims.services import Terms, make_counter, open_aim
from charts.frames import Frame
from charts.models import Place
from hazards.engine import commands as do
from ships.services import fit_out
from tests.company.fleet import flagship, fresh, order
from tests.company.test_players import sign_on
from tests.others.sea import put
from tests.recaps.sessions import end, publish
from tests.routes.table import patterns
from tests.routes.world import World
from tests.voyages.sailing import pending, resolve
from voyages.services.notes import write_notes
from voyages.services.rewrites import rewrite_day

SEARCHED = ("ship-story", "players-story")


def laden(world, ship):
    start = Frame(world.campaign.maps.get(pk=world.ids["map_id"]), 20, 100, 10)
    voyage = flagship(world.campaign, ship=ship, start=start)
    order(voyage, do.Buy(goods="Sugar", tons=2, price=10))
    return voyage


def trade(world, ship):
    """A new voyage, with a deal, a new hand, notes and a day in the GM's own words."""
    voyage = laden(world, ship)
    sign_on(voyage, f"Hand {voyage.pk}")
    order(voyage)
    while pending(voyage):  # A sail is in sight.
        resolve(fresh(voyage))
    texts = {"public": ("", f"{ship.officers.first().name} sang."), "gm": ("", "He lied.")}
    write_notes(voyage=voyage, day=1, texts=texts)
    rewrite_day(voyage=fresh(voyage), day=1, headline="Sugar", story="Out of Grey Quay.")
    return fresh(voyage)


def grow(world, number):
    """One more of everything, with another voyage of the ship that the pages show."""
    on = {"campaign": world.campaign, "map_id": world.ids["map_id"], "kind": "port", "x": 150}
    Place.objects.bulk_create(
        Place(name=f"Isle {it}", y=it, knowledge=("known", "hidden")[it % 2], **on)
        for it in range(10 * number, 10 * number + 10)
    )
    other = fit_out(campaign=world.campaign, name=f"Gull {number}", preset="sailing-ship")
    laden(world, other)
    order(world.voyage, do.CallOff())
    world.use_voyage(trade(world, world.ship))
    put(world.voyage, (300, 60 + number), name=f"Rival {number}")
    terms = Terms(title=f"Errand {number}", last_day=900)
    open_aim(voyage=world.voyage, revision=None, terms=terms)
    make_counter(voyage=world.voyage, name=f"Fame {number}", top=6)
    # A recap that tells of cargo and a place must be checked against what is now hidden.
    recap = "She bought Sugar at Grey Quay."
    world.ids["number"] = publish(end(world.campaign), recap=recap).number


def small_world(gm, co_gm):
    world = World(gm, co_gm)
    tern = fit_out(campaign=world.campaign, name="Tern", preset="sailing-ship")
    world.use_voyage(trade(world, tern))
    end(world.campaign)
    grow(world, 0)
    return world


def queries(world):
    """By page, with nothing cached."""
    urls = {name: world.url(name) for name, _ in patterns()}
    urls |= {f"{name} search": urls[name] + "?q=sang" for name in SEARCHED}
    counts, player = {}, Client()
    for name, url in urls.items():
        cache.clear()
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as made:
            response = (player if name.startswith("players-") else world.client).get(url)
            response.getvalue()
        if response.status_code == 200:
            counts[name] = len(made)
    return counts


@pytest.mark.slow
def test_ten_times_the_campaign_takes_no_more_queries(gm, co_gm):
    world = small_world(gm, co_gm)
    few = queries(world)
    for number in range(1, 10):
        grow(world, number)
    many = queries(world)
    assert many.keys() == few.keys() > {"bridge", "person", "ship-books", "players-story search"}
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name]} == {}
