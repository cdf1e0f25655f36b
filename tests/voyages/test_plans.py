"""Plans that fall on a day in shelter, or that her rules have left behind."""

from dataclasses import replace

import pytest

from hazards.engine.commands import Anchor, AnchorDay, ChosenWind, Day, PortDay, SetOptions
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, order, pending, post, put_to_sea, state
from voyages.log.gm import GmLogbook
from voyages.queries import situation
from voyages.services.anchoring import lie_at_anchor
from voyages.services.plans import make_plan
from voyages.services.steps import adopt_rules
from voyages.services.undo import undo

GALE = Day(wind=ChosenWind(33))
WIND = Options(sailing="wind")


def plan(voyage, orders, day=1):
    make_plan(voyage=voyage, day=day, mile=None, orders=orders, note="The witch whistles")


def notes(voyage, day):
    return [each.text for each in GmLogbook(voyage).days(day, day)[0].writings]


@pytest.mark.parametrize("in_port", [False, True])
def test_a_planned_gale_blows_over_while_she_shelters(campaign, in_port):
    voyage = put_to_sea(campaign, options=replace(WIND, ports=in_port))
    if not in_port:
        order(voyage, Anchor())
    plan(voyage, GALE)
    for _ in range(2):
        assert situation(voyage).dawn_wind.strength == 33
        order(voyage, PortDay() if in_port else AnchorDay())
        assert in_port or state(voyage).wind.strength == 33
        assert (notes(voyage, 1), situation(voyage).planned_wind) == (["The witch whistles"], None)
        undo(voyage=voyage, revision=voyage.revision)


def test_the_hazard_of_such_a_plan_waits_for_her_to_sail(campaign):
    voyage = put_to_sea(campaign, options=WIND)
    plan(voyage, replace(hazard("fire"), wind=GALE.wind), day=2)
    said = lie_at_anchor(voyage=voyage, revision=voyage.revision, days=5, work="rest")
    assert said == "The stay was cut short at 2 of 5 days: your plan has come due."
    assert (state(voyage).wind.strength, situation(voyage).planned_wind) == (33, None)
    order(voyage, Day())
    assert pending(voyage).call.hazard == "fire"


@pytest.mark.parametrize(
    ("water", "work", "days", "said"),
    [
        (80, "rest", 9, "2 of 9 days: the water will not last another day."),
        (80, "rest", 2, ""),
        (900, "forage", 9, "1 of 9 days: there is a roll for the table."),
    ],
)
def test_a_stay_that_is_cut_short_says_why(campaign, water, work, days, said):
    loaded = {"food": 900, "water": water}
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded=loaded, pause="officers")
    told = lie_at_anchor(voyage=voyage, revision=voyage.revision, days=days, work=work)
    assert told.removeprefix("The stay was cut short at ") == said


@pytest.mark.parametrize(("food", "water", "days"), [(0, 900, 3), (40, 900, 1), (900, 0, 1)])
def test_a_stay_that_begins_in_hunger_goes_on_but_not_in_thirst(campaign, food, water, days):
    loaded = {"food": food, "water": water}
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded=loaded, pause="never")
    lie_at_anchor(voyage=voyage, revision=voyage.revision, days=3, work="rest")
    assert state(voyage).day == days


def test_a_plan_goes_on_without_a_hazard_that_has_left_the_rules(as_gm, campaign):
    voyage = put_to_sea(campaign)
    plan(voyage, hazard("fire"), day=2)
    adopt_rules(voyage=voyage, revision=voyage.revision, rules="none")
    warning = "Your plan for day 2 goes without “fire”, which is not in her rules."
    assert warning in post(as_gm, voyage, "sail-on", days="1").text
    assert "fire (not in these rules)" in as_gm.get(f"{voyage.get_absolute_url()}plans/").text
    page = post(as_gm, voyage, "sail-on").text
    assert (voyage.day, notes(voyage, 2), warning in page) == (2, ["The witch whistles"], True)
    assert warning not in post(as_gm, voyage, "sail-on", days="1").text


def test_or_without_a_wind_that_the_voyage_has_ceased_to_have(as_gm, campaign):
    voyage = put_to_sea(campaign, options=WIND, rules="none")
    plan(voyage, GALE)
    order(voyage, SetOptions(options=Options()))
    assert "goes without its wind" in post(as_gm, voyage, "sail-on").text
    assert (voyage.day, notes(voyage, 1)) == (1, ["The witch whistles"])
