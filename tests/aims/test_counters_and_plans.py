"""Counters, and the plans that wait for them and for aims."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from aims import services
from hazards.engine.commands import Day
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.aims.stakes import (
    aim,
    back,
    bound_for_tern,
    counter,
    forward,
    place,
    plan,
    press,
    statuses,
    values,
)
from tests.company import fleet
from tests.voyages.sailing import order, pending, post, put_to_sea, resolve, story
from voyages.log.gm import GmLogbook
from voyages.services.sailing_on import sail_on


@pytest.fixture
def voyage(campaign):
    return bound_for_tern(campaign, legs=[TypedLeg("Tern Island", 1200)])


def plans_page(client, voyage):
    return client.get(reverse("voyage-plans", args=[voyage.pk])).text


@pytest.mark.parametrize(
    ("name", "told"), [("Wrath", "Wrath rose"), ("The ice closes", "“The ice closes” rose")]
)
def test_a_counters_name_of_several_words_is_quoted(as_gm, voyage, name, told):
    press(as_gm, voyage, up=counter(voyage, name))
    assert f"{told} to 1 of 6." in story(voyage, 0)


def test_the_gm_moves_a_counter_between_0_and_its_top_and_undo_takes_back_the_move(as_gm, voyage):
    wrath = counter(voyage, top=2)
    order(voyage)
    assert "Wrath is at 0 already." in press(as_gm, voyage, down=wrath).text
    assert 'aria-label="1 of 2">●○<' in press(as_gm, voyage, up=wrath).text
    assert services.move_counter(voyage=voyage, revision=None, counter=wrath, by=50) == 2
    back(voyage)
    assert (values(voyage), voyage.day) == ([1], 1)
    forward(voyage)
    assert values(voyage) == [2]


def test_a_counter_rises_with_the_days_and_stops_her_at_its_top(voyage):
    order(voyage)
    plague = counter(voyage, "The plague", top=3, every=2)
    said = sail_on(voyage=voyage, revision=voyage.revision)
    assert said == "Stopped on day 7: The plague has reached 3."
    services.move_counter(voyage=voyage, revision=None, counter=plague, by=-3)
    order(voyage)
    assert values(voyage) == [0]
    order(voyage)
    assert values(voyage) == [1]


def test_two_ships_do_not_raise_it_twice_for_one_day(voyage):
    other = put_to_sea(voyage.ship.campaign)
    counter(voyage, every=1)
    order(voyage, times=2)
    order(other := fleet.fresh(other), times=3)
    assert values(voyage) == [3]
    back(other)
    assert values(voyage) == [2]


def test_a_prize_counts_once_and_so_does_a_day_in_company(voyage):
    counter(voyage, with_prizes=True)
    counter(voyage, "Plague", every=1)
    fleet.capture(voyage)
    fleet.capture(voyage, "Tern")
    fleet.order(voyage)
    assert values(voyage) == [2, 1]
    fleet.undo(voyage)
    fleet.undo(voyage)
    assert values(voyage) == [1, 0]


def test_plans_that_feed_each_other_fire_once_each_and_go_back_together(as_gm, voyage):
    wrath = counter(voyage)
    later = services.Terms(title="Flee", days_allowed=5)
    flee = services.reserve_aim(voyage=voyage, terms=later)
    at = {"when": "counter", "counter": wrath.pk}
    plan(as_gm, voyage, **at, value=1, then="move", moves=wrath.pk, by=2, note="He is told")
    plan(as_gm, voyage, **at, value=3, then="open", opens=flee.pk)
    plan(
        as_gm, voyage, when="aim", aim=flee.pk, outcome="failed", then="move", moves=wrath.pk, by=-3
    )
    assert "When “Wrath” reaches 3, “Flee” opens." in plans_page(as_gm, voyage)
    order(voyage, times=2)

    assert "5 days left" in press(as_gm, voyage, up=wrath).text
    assert (values(voyage), statuses(voyage)) == ([3], ["open"])
    assert [each.text for each in GmLogbook(voyage).days(2, 2)[0].writings] == ["He is told"]
    back(voyage)
    assert (values(voyage), statuses(voyage)) == ([0], ["unopened"])
    forward(voyage)
    press(as_gm, voyage, failed=flee)
    press(as_gm, voyage, up=wrath)
    assert values(voyage) == [1]


def test_a_plan_may_wait_for_a_fall_but_not_for_what_is_so_or_never_can_be(as_gm, voyage):
    hope = counter(voyage, "Hope", value=1)
    at = {"when": "counter", "counter": hope.pk, "then": "note", "note": "Despair"}
    assert "It is at 1 already." in post(as_gm, voyage, "plan-new", value=1, **at).text
    assert "Its top is 6." in post(as_gm, voyage, "plan-new", value=7, **at).text
    plan(as_gm, voyage, value=0, **at)
    assert "Despair" not in press(as_gm, voyage, up=hope).text
    press(as_gm, voyage, down=hope)
    assert "When “Hope” falls to 0" in press(as_gm, voyage, down=hope).text


def test_a_named_encounter_comes_on_its_day(as_gm, campaign):
    voyage = put_to_sea(campaign)
    name = voyage.last_step.pack.encounters.rows[7].name
    plan(as_gm, voyage, when="day", day=2, then="encounter", encounter=name)
    order(voyage)
    assert pending(voyage) is None
    order(voyage)
    assert pending(voyage).call.name == name
    resolve(voyage)
    order(voyage)
    assert (pending(voyage), "Played" in plans_page(as_gm, voyage)) == (None, True)


def test_a_storm_for_a_place_outlasts_the_voyage_and_waits_for_a_day_at_sea(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=100)
    goal = "named Far Skerry"
    plan(as_gm, voyage, when="place", goal=goal, then="weather", hazard="storm", dc=12, day="x")
    order(voyage)
    second = put_to_sea(campaign, ship=voyage.ship, origin="Far Skerry", legs=[TypedLeg("On", 900)])
    assert "Waits for a day at sea" in plans_page(as_gm, second)
    order(second, Day())
    assert (pending(second).call.hazard, pending(second).call.dc) == ("storm", 12)


def test_the_bridge_says_when_a_plan_will_replace_the_wind_at_dawn(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"), rules="none", pause="never")
    curse, said = counter(voyage, "The curse"), "Your plan sets the wind"
    plan(as_gm, voyage, when="counter", counter=curse.pk, value=1, strength=3, wind="before")
    assert said not in as_gm.get(voyage.get_absolute_url()).text
    assert said in press(as_gm, voyage, up=curse).text
    assert said not in post(as_gm, voyage, "order-day").text
    assert voyage.last_step.state.wind.strength == 3


def test_dropping_a_counter_drops_the_plans_that_name_it(as_gm, voyage):
    wrath = counter(voyage)
    plan(as_gm, voyage, when="mile", mile=500, then="move", moves=wrath.pk, by=1)
    assert "At mile 500, “Wrath” rises by 1." in plans_page(as_gm, voyage)
    post(as_gm, voyage, "drop-plan", counter=wrath.pk)
    assert "Wrath" not in plans_page(as_gm, voyage)


def test_next_day_asks_nothing_with_no_stakes_and_no_more_for_many(as_gm, voyage):
    def next_day():
        with CaptureQueriesContext(connection) as asked:
            page = post(as_gm, voyage, "order-day").text
        return [each["sql"] for each in asked], page

    def add(many):
        for _ in range(many):
            aim(voyage, place=place(voyage), last_day=50)
            counter(voyage, every=1)

    asked, page = next_day()
    assert not any("aims_" in sql for sql in asked)
    assert "At stake" not in page
    add(1)
    few = len(next_day()[0])
    add(8)
    assert len(next_day()[0]) == few
