"""What the worked cases leave out."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards.engine import commands as do
from hazards.engine import timetables
from hazards.engine.others import OtherShip
from hazards.engine.pauses import Ruling
from hazards.engine.places import Landmark
from hazards.engine.rules import other_ships
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.timetables import Passage
from tests.hazards.table import Table


def ship(id, at, pace=0, **more):
    return OtherShip(id=id, name=id.capitalize(), at=at, pace=pace, **more)


def met(table):
    return [event.other for event in table.events if event.kind == "sail_sighted"]


def stopping(table, id, response="hail", **day):
    rulings = {f"meeting.{id}": Ruling(response=response)}
    return table.order(do.Day(hazard="none", **day), rulings=rulings)


def test_a_lookout_doubles_the_range():
    others, jobs = (ship("gull", (20, 60)),), (StandingJob("cook", "lookout"),)
    assert met(Table().quiet_day(others=others)) == []
    assert met(Table().amend("cook", is_player=True).quiet_day(others=others, jobs=jobs)) == [
        "gull"
    ]


@pytest.mark.parametrize(("weather", "seen"), [("fog", ["near"]), ("storm", ["far", "near"])])
def test_only_fog_shortens_it(weather, seen):
    table, others = Table(), (ship("near", (1.5, 30)), ship("far", (5, 20)))
    assert met(table.face(weather, 15, table.passing(weather), others=others)) == seen


def test_stopping_ends_the_hunters_runs_and_the_days_meetings():
    hunter = ship("shrike", (0, -80), 100, hunts=True)
    others = (ship("tern", (0, 110)), ship("gull", (0, 72)), hunter)
    table = stopping(Table(), "gull", others=others)
    assert (met(table), table.state.stopped_for.id) == (["gull"], "gull")
    assert table.state.route.y == pytest.approx(60)
    assert other_ships.where(table.state, hunter) == pytest.approx((0, -30))
    assert table.quiet_day().state.stopped_for is None


def test_a_place_and_a_ship_are_asked_about_in_the_order_that_they_are_sighted():
    places = (Landmark("holm", "Holm", "anchorage", 0, 60),)
    for north, first in ((40, "meeting.gull"), (80, "sighting.holm")):
        day = do.Day(hazard="none", places=places, others=(ship("gull", (0, north)),))
        assert Table().attempt(day, stop_for_encounters=True).call.id == first


@pytest.mark.parametrize(("response", "aim"), [("chase", "catch"), ("flee", "flee")])
def test_to_chase_or_flee_begins_the_chase(response, aim):
    table = stopping(Table(), "gull", response, others=(ship("gull", (0, 72)),))
    assert table.state.chase.aim == aim


def test_a_hunter_finds_her_at_anchor_but_not_in_port():
    others = (ship("shrike", (50, 0), 100, hunts=True),)
    assert met(Table().order(do.Anchor()).order(do.AnchorDay(others=others))) == ["shrike"]
    table = Table()
    table.state.status = "in_port"
    assert table.quiet_day(others=others).state.hunters == ()


def test_a_ship_that_was_met_yesterday_is_not_met_today():
    table = Table().order(do.Anchor())
    patrol = (ship("gull", (50, 0), 100, route=((-50, 0),), patrol=True),)
    days = [met(table.order(do.AnchorDay(others=patrol))) for _ in range(3)]
    assert days == [["gull"], [], ["gull"]]


points = st.tuples(st.integers(-150, 150), st.integers(-150, 150))


@settings(max_examples=60)
@given(
    st.lists(points, min_size=2, max_size=4), st.integers(1, 300), st.booleans(), st.integers(1, 5)
)
def test_a_day_of_a_timetable_agrees_with_walking_it(way, pace, patrol, day):
    other = ship("gull", way[0], pace, route=tuple(way[1:]), patrol=patrol)
    there_and_back = [*way, *way[-2::-1]]
    walked = Passage(there_and_back * 1500 if patrol else way, pace)
    today = timetables.on_day(other, day)
    ours, theirs = Passage([(0, 0), (0, 120)]), Passage([today.at, *today.route], pace)
    times = [step / 200 for step in range(201)]
    assert all(math.dist(theirs.at(it), walked.at(day - 1 + it)) < 1e-6 for it in times)

    near = [it for it in times if math.dist(ours.at(it), theirs.at(it)) <= 12]
    if (found := timetables.first_within(12, ours, theirs)) is None:
        assert not near
    else:
        assert math.dist(ours.at(found), theirs.at(found)) < 12.001
        assert all(found <= it + 1e-9 for it in near)
