"""Encounters that the GM draws and plays, as the bridge has them."""

import html
import re
from dataclasses import replace

import pytest

from hazards.engine.commands import Anchor, SetOptions
from tests.company import fleet
from tests.places.charting import all_that_players_get, change, knowledge, players_get
from tests.voyages.sailing import order, pending, post, state
from tests.voyages.transfer.trips import file_of, imported
from voyages.models import Voyage
from voyages.services.undo import redo, undo


@pytest.fixture
def draw(as_gm, voyage):
    def draw(name, do="save"):
        post(as_gm, voyage, "order-encounter")
        return post(as_gm, voyage, "mark-call", query=f"?do={do}", call="encounter", encounter=name)

    return draw


def test_one_is_drawn_at_anchor_with_the_switch_off_and_players_get_nothing(voyage, draw):
    order(voyage, Anchor())
    before = all_that_players_get(voyage)
    draw("The same dream", "resolve")
    assert voyage.last_step.events.get().figures["name"] == "The same dream"
    assert all_that_players_get(voyage) == before


def test_a_sail_comes_to_the_card(as_gm, voyage, draw):
    assert "Meet her" in draw("The revenue cutter").text
    post(as_gm, voyage, "mark-call", query="?do=put_in", call="encounter")
    post(as_gm, voyage, "mark-call", query="?do=hail", call=pending(voyage).call.id)
    assert (voyage.day, state(voyage).stopped_for.kind) == (0, "Revenue cutter")


def test_an_island_goes_onto_the_chart_and_comes_off_with_undo(map, voyage, draw):
    draw("The goat kingdom", "put_in")
    island = map.places.get(name="Goat Island")
    assert (knowledge(island), "fat goats" in island.secret) == ("known", True)
    assert "Goat Island" in players_get(voyage).text
    undo(voyage=voyage, revision=voyage.revision)
    assert map.places.count() == 1
    redo(voyage=voyage, revision=voyage.revision)
    assert map.places.get(name="Goat Island").spot == island.spot


def test_undo_only_hides_one_that_the_gm_has_written_on(map, voyage, draw):
    draw("The goat kingdom", "put_in")
    island = change(map.places.get(name="Goat Island"), secret="The goats are a crew.")
    undo(voyage=voyage, revision=voyage.revision)
    assert knowledge(island) == "hidden"
    redo(voyage=voyage, revision=voyage.revision)
    assert (knowledge(island), map.places.count()) == ("known", 2)


def test_an_imported_island_still_goes_with_undo(campaign, other_gm, draw):
    draw("The goat kingdom", "put_in")
    copy = imported(other_gm, file_of(campaign)).campaign
    voyage = Voyage.objects.get(ship__campaign=copy)
    assert knowledge(copy.places.get(name="Goat Island")) == "known"
    undo(voyage=voyage, revision=voyage.revision)
    assert [place.name for place in copy.places.all()] == ["Grey Quay"]


def test_a_consorts_bridge_draws_one_for_the_flagship(as_gm, campaign):
    petrel = fleet.flagship(campaign)
    gull = fleet.capture(petrel)
    fleet.order(petrel)
    post(as_gm, fleet.fresh(gull), "order-encounter")
    sent = {"query": "?do=put_in", "call": "encounter", "encounter": "The goat kingdom"}
    post(as_gm, fleet.fresh(petrel), "mark-call", **sent)
    assert campaign.places.filter(name="Goat Island").count() == 1
    fleet.undo(petrel)
    assert not campaign.places.filter(name="Goat Island").exists()


def test_a_press_that_is_sent_twice_charts_it_once(as_gm, map, voyage, draw):
    draw("The goat kingdom")
    sent = {"query": "?do=put_in", "call": "encounter", "revision": voyage.revision}
    for _ in range(2):
        post(as_gm, voyage, "mark-call", **sent)
    assert map.places.count() == 2


def test_the_same_island_twice_has_two_names(map, draw):
    for _ in range(2):
        draw("The goat kingdom", "put_in")
    assert [place.name for place in map.places.all()][1:] == ["Goat Island", "Goat Island 2"]


@pytest.mark.parametrize(
    ("name", "filled"),
    [
        ("The press", {"hands": "-5"}),
        ("The walking shoal", {"damage": "4d10"}),
        ("A trail of casks", {"each_loot_1": "Brandy", "each_tons_1": "2"}),
    ],
)
def test_a_cost_or_a_gift_opens_the_sheet_filled_in(as_gm, voyage, draw, name, filled):
    order(voyage, SetOptions(options=replace(state(voyage).options, cargo=True)))
    link = re.search(r'href="([^"]+\?headline=[^"]+)"', draw(name).text)[1]
    form = as_gm.get(html.unescape(link)).context["form"]
    assert {key: form[key].value() for key in ("headline", *filled)} == {"headline": name} | filled
