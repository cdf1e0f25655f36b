"""Which ship the table's page follows, and how little it is sent."""

import gzip
import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hazards.engine.commands import CallOff, Day
from hazards.engine.state import Options
from ships.services import fit_out
from tests.voyages.sailing import hazard, holder, order, put_to_sea
from tests.voyages.test_seat import HTMX, Player
from tests.voyages.test_secrets import roll_out
from voyages import unchanged
from voyages.services.bonuses import edit_bonuses
from voyages.services.notes import write_notes
from voyages.services.undo import undo


def launch(campaign, name, **terms):
    ship = fit_out(campaign=campaign, name=name, preset="sailing-ship")
    return put_to_sea(campaign, ship=ship, **terms)


@pytest.fixture
def page(as_stranger, link):
    return lambda tail="": as_stranger.get(link.get_absolute_url() + tail).text


@pytest.fixture
def followed(page):
    return lambda tail="": re.search(r"<h1>(\w+)", page(tail))[1]


def test_the_page_follows_the_ship_last_played_and_shows_her_ending(campaign, page, followed):
    gull, tern = launch(campaign, "Gull", miles=200), launch(campaign, "Tern")
    assert followed() == "Tern"
    order(gull)
    assert followed() == "Gull"
    order(gull)
    assert "She has arrived at Far Skerry" in page()
    order(tern, hazard("fire"))
    assert followed() == "Tern"
    undo(voyage=gull, revision=gull.revision)
    assert (followed(), followed(f"voyages/{tern.pk}/")) == ("Gull", "Tern")


def test_a_secret_pause_a_note_and_a_correction_do_not_turn_the_page(campaign, followed):
    gull = launch(campaign, "Gull", pause="all", options=Options(encounters=True))
    order(launch(campaign, "Tern"))
    edit_bonuses(officer=holder(gull, "cook"), bonus=9, skills={}, seamanship=70)
    gull.refresh_from_db()
    order(gull, Day(hazard="none"))
    roll_out(gull, "encounter", encounter_occurs=20)
    write_notes(voyage=gull, day=0, texts={"public": ("", "Fair winds")})
    assert followed() == "Tern"


def test_the_chooser_has_each_ship_once_with_her_latest_voyage(campaign, page):
    first = launch(campaign, "Gull")
    assert 'id="chooser"' not in page()
    order(first, CallOff())
    again, tern = put_to_sea(campaign, ship=first.ship), launch(campaign, "Tern")
    chooser = re.search(r'id="chooser".*?</nav>', page(), re.DOTALL)[0]
    assert re.findall(r"voyages/(\d+)/", chooser) == [str(again.pk), str(tern.pk)]
    assert f"voyages/{first.pk}/" in page("ships/")


@pytest.mark.parametrize("aside", ["rules", "chart"])
@pytest.mark.parametrize("pinned", [False, True])
def test_coming_back_leaves_the_page_as_it_was(as_stranger, link, voyage, page, aside, pinned):
    tail = f"voyages/{voyage.pk}/" * pinned
    there = as_stranger.get(re.search(rf'href="([^"]+/{aside}/[^"]*)"', page(tail))[1]).text
    assert re.search(r'class="crumbs".*?href="([^"]+)"', there)[1] == link.get_absolute_url() + tail


def test_an_entry_is_seen_to_go(as_stranger, voyage):
    reply = Player(as_stranger, voyage, "cook").send("players-write", text="Weevils again").text
    assert "Signed, and in the log" in reply
    parts = ["Weevils again", 'id="entry-form"', 'id="logbook"']
    assert sorted(parts, key=reply.index) == parts


def test_a_poll_is_sent_only_the_parts_that_changed(as_stranger, campaign, link, page):
    voyage = put_to_sea(campaign, miles=9000, pause="never")
    order(voyage, hazard("fog"))
    have = " ".join(re.findall(r'data-digest="([^"]+)"', page()))
    order(voyage)
    whole, changes = (
        as_stranger.get(link.get_absolute_url(), {"seen": 0} | more, headers=HTMX).text
        for more in ({}, {"have": have})
    )
    assert "data-unchanged" not in whole
    left_out = set(re.findall(r'id="([^"]+)" data-unchanged', changes))
    assert {"day-0", "day-1", "her", "keep"} <= left_out
    assert not {"day-2", "way", "chart", "log"} & left_out
    assert len(gzip.compress(changes.encode())) < 5000


def test_a_part_is_left_out_with_all_that_is_in_it():
    html = '<section id="a">1<article id="b">2</article><article>3</article></section>4'
    marked = unchanged.with_digests(html, secret="token")
    outer, inner = re.findall(r'data-digest="([^"]+)"', marked)
    assert unchanged.without(marked, [outer]) == '<section id="a" data-unchanged></section>4'
    assert unchanged.without(marked, [inner]).endswith(
        '>1<article id="b" data-unchanged></article><article>3</article></section>4'
    )


def test_more_ships_and_voyages_take_no_more_queries(campaign, page):
    def queries():
        order(launch(campaign, "Gull"))
        cache.clear()
        with CaptureQueriesContext(connection) as asked:
            page()
        return len(asked)

    assert queries() == queries() == queries()
