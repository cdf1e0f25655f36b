from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.route import Leg, Route
from hazards.engine.rules.outlook import usual_run
from hazards.engine.state import Options
from tests.company.fleet import capture, flagship, order
from tests.voyages.sailing import state

WIND = Options(sailing="wind", route=True)
REEFING = replace(WIND, reef_from=19)


@pytest.fixture
def petrel(campaign):
    return flagship(campaign, options=WIND, preset="knorr")


def test_the_order_to_reef_is_the_flagships_and_outlasts_her(petrel):
    gull = capture(petrel)
    with pytest.raises(Refusal, match="Change that aboard Petrel"):
        order(gull, do.SetOptions(options=REEFING))
    order(petrel, do.SetOptions(options=REEFING))
    order(petrel, do.CallOff())
    assert state(gull).options.reef_from == 19


def test_a_consorts_seaworthiness_is_shown_under_the_wind_rules(as_gm, petrel):
    most = state(capture(petrel)).ship.max_seaworthiness
    assert f"seaworthiness <b>{most}</b>/{most}" in as_gm.get(petrel.get_absolute_url()).text


def test_her_usual_run_allows_for_the_order_to_reef(petrel):
    pack = petrel.last_step.pack
    never, early, always = (
        usual_run(pack, replace(state(petrel), options=replace(WIND, reef_from=wind)))
        for wind in (None, 19, 0)
    )
    assert never > early > always > never / 2


def test_her_usual_run_goes_by_the_whole_leg_and_not_its_first_bend(petrel):
    def run(*leg, **bends):
        route = Route("Grey Quay", [Leg("Far Skerry", *leg, **bends)])
        return usual_run(petrel.last_step.pack, replace(state(petrel), route=route))

    assert run(0, -900, bends=((0, 5),)) == run(0, -900) < run(0, 900)


@pytest.mark.parametrize("shown", [True, False])
def test_players_aboard_a_consort_see_the_flagships_dawn(as_stranger, campaign, link, shown):
    petrel = flagship(campaign, options=WIND, preset="knorr", show_dawn_wind=shown)
    pages = (
        as_stranger.get(reverse("players-voyage", args=[link.token, each.pk])).text
        for each in (petrel, capture(petrel))
    )
    hers, consorts = (BeautifulSoup(page, "html.parser").select("#dawn") for page in pages)
    assert (consorts, len(consorts)) == (hers, shown)
