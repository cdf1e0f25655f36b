"""The kinds of game, and that a page shows only the figures that its game uses."""

import re

import pytest
from django.urls import reverse

from campaigns.services import set_measures
from hazards.engine import packs
from hazards.engine.commands import CallOff
from hazards.engine.crew import Person
from hazards.engine.rules import duties
from hazards.engine.state import Options
from ships.services import fit_out
from tests.voyages.sailing import order, put_to_sea, state
from tests.voyages.test_departure import set_out
from voyages.forms.departure import SetOutForm
from voyages.forms.games import GAMES
from voyages.log.players import PlayersLogbook

WIND_FIGURES = re.compile(r"armour|seaworthiness|climate", re.IGNORECASE)


@pytest.mark.parametrize(
    ("game", "sailing", "hazards", "wages"),
    [
        ("adventure", "pace", True, False),
        ("traders", "pace", True, True),
        ("runequest", "wind", False, False),
    ],
)
@pytest.mark.parametrize("preset", ["sailing-ship", "knorr"])
def test_the_kind_of_game_sets_the_switches(as_gm, campaign, preset, game, sailing, hazards, wages):
    ship = fit_out(campaign=campaign, name="Petrel", preset=preset)
    set_out(as_gm, ship, game=game)
    head = ship.voyages.get().last_step
    options = head.state.options
    assert (options.sailing, head.pack.hazard_rules, options.wages) == (sailing, hazards, wages)
    assert options.cargo == (game == "traders")


def test_a_switch_that_is_changed_after_the_game_was_chosen_stands(as_gm, campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    set_out(as_gm, ship, game="traders", game_shown="traders", stores="on")
    options = state(ship.voyages.get()).options
    assert (options.stores, options.wages) == (True, False)


def test_a_game_keeps_house_rules():
    assert GAMES["runequest"].settings("house-3")["rules"] == "house-3"
    assert GAMES["runequest"].settings("open-muster")["rules"] == "none"


def test_the_suggested_distance_is_round_in_the_campaigns_unit(as_gm, campaign):
    set_measures(campaign=campaign, unit="kilometres", coin="gp")
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    assert 'name="miles" value="1350"' in as_gm.get(reverse("voyage-new", args=[ship.pk])).text
    set_out(as_gm, ship, miles="40 leagues")
    assert state(ship.voyages.get()).route.remaining == 120


@pytest.mark.slow
@pytest.mark.parametrize("sailing", ["pace", "wind"])
def test_only_a_wind_game_shows_armour_seaworthiness_or_climate(as_gm, campaign, link, sailing):
    options = Options(sailing=sailing, route=True, ports=True, weather=True)
    voyage = put_to_sea(campaign, options=options)
    order(voyage)
    base = voyage.get_absolute_url()
    urls = [voyage.ship.get_absolute_url(), link.get_absolute_url(), base]
    urls += [f"{base}{page}" for page in ("rules/", "export.md", "export.html")]
    urls += [reverse(name, args=[voyage.pk]) for name in ("order-incident", "voyage-route")]
    for url in urls:
        text = re.sub(r"<[^>]*>", " ", as_gm.get(url).getvalue().decode())
        assert bool(WIND_FIGURES.search(text)) == (sailing == "wind"), url


@pytest.mark.parametrize(("rules", "shown"), [("standard", True), ("none", False)])
def test_a_game_with_no_mutiny_has_no_gauge(as_gm, campaign, link, rules, shown):
    voyage = put_to_sea(campaign, rules=rules)
    order(voyage)
    base = voyage.get_absolute_url()
    for url in (base, link.get_absolute_url()):
        assert ('class="gauge"' in as_gm.get(url).text) == shown
    assert ("risk of mutiny" in as_gm.get(f"{base}?show=all").text) == shown


def test_an_officers_figure_is_for_the_skills_that_their_post_rolls():
    pack = packs.built_in("standard")
    skills = {duty.skill: 7 for each in pack.hazards.values() for duty in each.duties}
    surgeon = Person("ash", "Ash", ["surgeon"], bonus=1, skills=skills | {"dancing": 9})
    assert duties.bonuses(pack, Options(), surgeon) == [7]
    assert duties.bonuses(packs.built_in("none"), Options(), surgeon) == []


@pytest.mark.parametrize(
    ("rules", "sailing", "captain", "bosun"),
    [
        ("standard", "pace", "+4", "+4"),
        ("standard", "wind", "70%, +4", "+4"),
        ("none", "wind", "70%", ""),
    ],
)
def test_the_crew_panel_shows_what_each_officer_rolls(
    as_gm, campaign, rules, sailing, captain, bosun
):
    voyage = put_to_sea(campaign, rules=rules, options=Options(sailing=sailing))
    rolls = {mate.posts[0]: mate.rolls for mate in PlayersLogbook(voyage).condition.officers}
    assert (rolls["Captain"], rolls["Bosun"]) == (captain, bosun)
    assert f"<b>{captain}</b>" in as_gm.get(voyage.get_absolute_url()).text


def test_only_a_first_voyage_with_an_empty_purse_is_offered_a_months_wages(campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")

    def offered():
        ship.refresh_from_db()
        return SetOutForm(ship=ship, game="traders")["purse"].initial

    assert offered() == 30 * 2 * 30
    ship.purse = 75
    ship.save()
    assert offered() == 75
    order(
        put_to_sea(campaign, ship=ship, options=Options(wages=True), loaded={"purse": 0}), CallOff()
    )
    assert offered() == 0
