"""Encounters that the GM draws and plays, as the bridge has them."""

import html
import re

import pytest

from hazards.engine.commands import Anchor
from tests.places.charting import all_that_players_get, knowledge, players_get
from tests.voyages.sailing import order, pending, post, state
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


def test_a_cost_opens_the_sheet_filled_in(as_gm, draw):
    link = re.search(r'href="([^"]+\?headline=[^"]+)"', draw("The press").text)[1]
    form = as_gm.get(html.unescape(link)).context["form"]
    assert (form["headline"].value(), form["hands"].value()) == ("The press", "-5")
