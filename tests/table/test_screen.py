"""The table's screen."""

import re

import pytest

from hazards.engine.commands import CallOff, GiveChase, Meet
from hazards.engine.others import OtherShip
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.services import fit_out
from tests.aims.stakes import aim
from tests.table.test_votes import TOLL, ask
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import hazard, order, put_to_sea
from tests.voyages.test_visibility import counter
from voyages.services.maps import show_map


def test_it_shows_the_qr_code_until_play_begins_and_follows_her_on(campaign, ship, screen):
    assert "QR code" in screen().text
    voyage = put_to_sea(campaign, ship=ship)
    assert "QR code" in screen().text
    order(voyage)
    assert ("QR code" in screen().text, "Far Skerry" in screen().text) == (False, True)
    order(voyage, CallOff())
    put_to_sea(campaign, ship=ship, legs=[TypedLeg("Cold Haven", 300)])
    assert "Cold Haven" in screen().text


def test_dice_show_as_they_fall_and_a_poll_with_no_news_is_empty(campaign, voyage, bosun, screen):
    order(voyage, hazard("fire"))
    seen = counter(campaign)
    assert screen(seen=seen).status_code == 204
    bosun.roll("fire.1.bosun", die="17")
    assert '<span class="face">17</span>' in screen(seen=seen).text


def test_an_officers_own_link_has_no_screen(as_stranger, cook):
    assert as_stranger.get(f"/p/{cook.token}/screen/").status_code == 404


def test_a_covered_map_is_framed_round_what_they_have_seen(screen, campaign):
    map = a_map(campaign, miles_per_pixel=1, Grey_Quay=(900, 300))
    put_to_sea(campaign, miles=9000)
    scales = {}
    for shown in ("whole", "explored"):
        show_map(map=map, shown=shown)
        page = screen().text
        scales[shown] = float(re.search(r'data-scale="(\d+)"', page)[1])
        assert (">to Far Skerry<" in page) == (shown == "whole")
    assert scales["explored"] <= 50 < scales["whole"]


def test_aims_ships_met_and_a_chase_show_on_the_screen_and_on_phones(
    as_stranger, link, voyage, screen
):
    aim(voyage, "Bring the bark")
    aim(voyage, "Sink the fleet", secret=True)
    gull = OtherShip(id="gull", name="Gull", pace=72, at=(30, 30), known=True)
    order(voyage, Meet(ship=gull, response="stand_on"))
    order(voyage, GiveChase(aim="flee", ship=OtherShip(id="shrike", name="Shrike", pace=120)))
    for page in (screen().text, as_stranger.get(link.get_absolute_url()).text):
        assert re.search(r"<b>Bring the bark", page)
        assert re.search(r">Gull[^<]*</text>", page)
        assert "gap 3 · round 1" in page
        assert not re.search("Sink the fleet|Shrike", page)


@pytest.mark.parametrize("shown", [True, False])
def test_it_shows_her_seaworthiness_and_a_dawn_that_players_may_see(campaign, screen, shown):
    put_to_sea(campaign, options=Options(sailing="wind"), show_dawn_wind=shown)
    assert ("Seaworthiness" in screen().text, "At dawn:" in screen().text) == (True, shown)


def test_it_turns_to_the_ship_in_which_a_question_is_asked(as_gm, campaign, voyage, screen):
    put_to_sea(campaign, ship=fit_out(campaign=campaign, name="Gull", preset="cog"))
    assert "<h1>Gull</h1>" in screen().text
    ask(as_gm, voyage, **TOLL)
    assert "Pay the toll?" in screen().text
