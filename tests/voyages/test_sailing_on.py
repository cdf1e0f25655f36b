"""Sail on, and the plans that stop it."""

import pytest
from django.urls import reverse

from hazards.engine.commands import ChosenWind, Day, Incident
from hazards.engine.dice import Dice
from hazards.engine.events import kinds_where
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, order, pending, post, put_to_sea, resolve, state
from voyages.log.gm import GmLogbook
from voyages.services.plans import make_plan
from voyages.services.sailing_on import sail_on


def sail(voyage, days=None):
    return sail_on(voyage=voyage, revision=voyage.revision, days=days)


def plan(voyage, orders=None, day=None, mile=None, note=""):
    return make_plan(voyage=voyage, day=day, mile=mile, orders=orders or Day(), note=note)


@pytest.fixture
def calm(campaign):
    return put_to_sea(campaign, rules="none", miles=100_000)


def test_it_sails_so_many_days_and_one_undo_takes_them_back(as_gm, calm):
    order(calm)
    post(as_gm, calm, "sail-on", days="7")
    assert calm.day == 8
    post(as_gm, calm, "undo", one_step="on")
    assert calm.day == 7
    post(as_gm, calm, "undo")
    assert calm.day == 1
    post(as_gm, calm, "redo")
    assert calm.day == 8


def test_it_stops_by_itself_after_sixty_days(as_gm, calm):
    assert "from 1 to 60" in post(as_gm, calm, "sail-on", days="61").text
    assert (sail(calm), calm.day) == ("Stopped after 60 days.", 60)


def test_it_stops_after_three_days_with_no_way(calm):
    order(calm, Incident(title="Dismasted", damage=Dice.parse("100"), components=["sails"]))
    assert (sail(calm), calm.day) == ("Stopped after 3 days with no way made.", 3)


def test_it_stops_for_a_port_and_for_arrival(campaign):
    legs = [TypedLeg("Buoy", 100), TypedLeg("Midway", 200, port=True), TypedLeg("End", 300)]
    voyage = put_to_sea(campaign, rules="none", legs=legs, options=Options(route=True, ports=True))
    sail(voyage)
    assert (voyage.day, voyage.status) == (3, "in_port")
    sail(voyage)
    assert (voyage.day, voyage.status) == (6, "arrived")


def test_it_stops_when_the_stores_run_out(campaign):
    loaded = {"food": 9000, "water": 36 * 4}
    voyage = put_to_sea(campaign, rules="none", options=Options(stores=True), loaded=loaded)
    assert sail(voyage) == "Stopped on day 4: the water has run out."


def test_it_stops_for_an_encounter_even_when_nothing_else_pauses(campaign):
    options = Options(encounters=True)
    voyage = put_to_sea(campaign, rules="none", miles=100_000, options=options, pause="never")
    sail(voyage)
    assert pending(voyage).call.kind == "encounter"


def test_it_stops_for_a_fumble(campaign):
    # In the trades no wind is strong enough to stop her any other way.
    options = Options(sailing="wind", climate="trades")
    voyage = put_to_sea(campaign, preset="warship", rules="none", miles=100_000, options=options)
    for _ in range(5):
        if "60 days" not in sail(voyage):
            break
    fumbles = [
        day
        for day, e in GmLogbook(voyage).events_of(kinds_where(lambda it: it.kind == "seamanship"))
        if e.figures["result"] == "fumble"
    ]
    assert fumbles == [voyage.day]


def test_it_stops_after_a_check_that_the_app_rolled(campaign):
    voyage = put_to_sea(campaign, miles=100_000, pause="never")
    sail(voyage)
    assert {
        day for day, _ in GmLogbook(voyage).events_of(kinds_where(lambda it: it.kind == "check"))
    } == {voyage.day}


def test_seven_days_over_a_plan_stop_at_it_and_do_so_again_after_undo(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    as_gm.post(reverse("voyage-plans", args=[voyage.pk]), {"day": 3, "hazard": "fog", "dc": 12})

    def sail_a_week():
        sail(voyage, 7)
        waiting = pending(voyage)
        assert (waiting.played.state.day, waiting.call.hazard, waiting.call.dc) == (3, "fog", 12)
        return GmLogbook(voyage).events_of(
            kinds_where(lambda it: it.kind == "wind")
        ), waiting.played.state.wind

    weather = sail_a_week()
    assert len(weather[0]) == 2
    post(as_gm, voyage, "undo")
    assert (voyage.day, pending(voyage)) == (0, None)
    assert sail_a_week() == weather


def test_a_planned_wind_and_note_stop_it_and_apply_only_once(campaign):
    voyage = put_to_sea(campaign, rules="none", options=Options(sailing="wind"))
    plan(voyage, Day(wind=ChosenWind(0)), day=2, note="The island rises")
    assert sail(voyage, 7) == "Stopped on day 2 for your plan."
    assert state(voyage).wind.strength == 0
    assert [each.text for each in GmLogbook(voyage).days(2, 2)[0].writings] == ["The island rises"]
    assert (sail(voyage, 1), state(voyage).wind.strength > 0) == ("", True)


def test_a_plan_for_a_point_on_her_last_day_is_not_sailed_past(campaign):
    voyage = put_to_sea(campaign, miles=200)
    plan(voyage, hazard("fog"), mile=150)
    sail(voyage)
    assert (pending(voyage).played.state.day, pending(voyage).call.hazard) == (2, "fog")


def test_a_plan_for_the_last_mile_applies_though_the_way_is_a_little_shorter(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="none", miles=199.6)
    as_gm.post(reverse("voyage-plans", args=[voyage.pk]), {"mile": 200, "note": "Land"})
    sail(voyage)
    assert voyage.plans.get().applied_on == 2


def test_a_planned_calm_keeps_her_from_a_planned_point(campaign):
    voyage = put_to_sea(campaign, rules="none", options=Options(sailing="wind"))
    island = plan(voyage, mile=1, note="The island rises")
    plan(voyage, Day(wind=ChosenWind(0, "head")), day=1)
    order(voyage, Day())
    order(voyage, Day(wind=ChosenWind(15)))
    island.refresh_from_db()
    assert island.applied_on == 2


def test_a_plan_is_not_sailed_past_on_luckier_dice_than_the_apps(campaign):
    voyage = put_to_sea(campaign, miles=100)
    plan(voyage, mile=90, note="The lighthouse is dark")
    order(voyage, hazard("fog", 24))
    resolve(voyage, 20)
    assert (voyage.status, voyage.plans.get().applied_on) == ("arrived", 1)


def test_a_plan_that_clashes_waits_for_the_next_day(voyage):
    plan(voyage, hazard("fog"), day=1)
    order(voyage, hazard("storm"))
    resolve(voyage, 20)
    order(voyage, Day())
    assert pending(voyage).call.hazard == "fog"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"note": "x"}, "The plan needs this."),
        ({"day": 1, "note": "x"}, "already begun"),
        ({"mile": 1300, "note": "x"}, "only 1,200 miles"),
        ({"day": 5}, "Plan something"),
    ],
)
def test_a_plan_that_could_never_apply_is_refused(as_gm, voyage, typed, message):
    order(voyage)
    response = as_gm.post(reverse("voyage-plans", args=[voyage.pk]), typed)
    assert (response.status_code, voyage.plans.count()) == (422, 0)
    assert message in response.text


def test_a_plan_can_be_dropped(as_gm, voyage):
    made = plan(voyage, hazard("storm", 20, 2), day=4)
    url = reverse("voyage-plans", args=[voyage.pk])
    assert "On day 4, the hazard is storm at DC 20 for two days." in as_gm.get(url).text
    post(as_gm, voyage, "drop-plan", plan=made.pk)
    assert not voyage.plans.exists()
