"""The wind table, Seamanship and the weather, row by row."""

from collections import Counter

import pytest

from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.rules.seamanship import outcome
from hazards.engine.rules.weather import point_of_sail
from tests.hazards.table import Table

# Name, strengths, knots before, on a half wind and in a head wind, and the damage's dice.
BANDS = [
    ("Calm", 0, 2, [1], [0], [0], None),
    ("Light air", 3, 6, [3], [1], [0], None),
    ("Breeze", 7, 12, [3], [1], [0], (1, 3, 0)),
    ("Light wind", 13, 18, [4], [2], [1], (1, 6, 0)),
    ("Moderate wind", 19, 24, [5], [3], [1], (2, 6, 3)),
    ("Strong wind", 25, 30, [7], [5], [2], (4, 6, 6)),
    ("Fresh gale", 31, 36, range(1, 13), range(1, 7), range(3), (6, 6, 12)),
    ("Whole gale", 37, 45, range(1, 16), range(1, 9), range(3), (8, 6, 24)),
    ("Hurricane or typhoon", 46, 50, range(1, 21), range(1, 11), range(3), (10, 6, 48)),
]
each_band = pytest.mark.parametrize("band", BANDS, ids=[band[0] for band in BANDS])
SUCCESS, FAILURE, FUMBLE = {"seamanship": 5}, {"seamanship": 95}, {"seamanship": 100}


def under_sail(ship="sailing-ship", pack="none", **options):
    return Table(pack, ship, sailing="wind", **options)


@each_band
def test_speeds(band):
    name, low, high, before, half, head, _ = band
    for point, speeds in {"before": before, "quarter": before, "half": half, "head": head}.items():
        for strength, face in [(low, 1), (high, len(speeds))]:
            table = under_sail().in_wind(strength, SUCCESS | {"wind.speed": face}, point)
            assert (table.event("wind")["band"], table.run) == (name, speeds[face - 1] * 12)
            assert [it.sides for it in table.rolls[1:]] == [len(speeds)] * (len(speeds) > 1)


@each_band
def test_damage(band):
    table = under_sail(wind_damage="any_failure")
    table.state.ship.armour, table.state.ship.seaworthiness = 0, 28
    table.in_wind(band[1], FAILURE)
    rolls = [roll for roll in table.rolls if roll.key == "wind.damage"]
    assert [(it.count, it.sides, it.plus) for it in rolls] == ([band[6]] if band[6] else [])
    # Her threshold of 15 is no help.
    assert table.hp["hull"] == 300 - (rolls[0].value + rolls[0].plus if rolls else 1)


def test_the_gm_can_set_a_wind_beyond_the_table():
    assert under_sail().in_wind(120, SUCCESS).event("wind")["band"] == "Hurricane or typhoon"


@pytest.mark.parametrize(
    ("angle", "point"),
    [
        (0, "head"),
        (67.4, "head"),
        (67.5, "half"),
        (112.4, "half"),
        (112.5, "quarter"),
        (157.4, "quarter"),
        (157.5, "before"),
        (180, "before"),
    ],
)
def test_points_of_sail(angle, point):
    for course in (0, 22.5, 350):
        assert {point_of_sail(course, (course + side) % 360) for side in (angle, -angle)} == {point}


@pytest.mark.parametrize(
    ("percentile", "chance", "critical_to", "success_to", "fumble_from"),
    [
        ("rq3", -30, 1, 5, 96),
        ("rq3", 10, 1, 10, 96),
        ("rq3", 11, 1, 11, 97),
        ("rq3", 29, 1, 29, 97),
        ("rq3", 30, 2, 30, 97),
        ("rq3", 50, 3, 50, 98),
        ("rq3", 70, 4, 70, 99),
        ("rq3", 71, 4, 71, 100),
        ("rq3", 130, 7, 95, 100),
        ("mythras", -30, 1, 5, 99),
        ("mythras", 50, 5, 50, 99),
        ("mythras", 51, 6, 51, 99),
        ("mythras", 100, 10, 95, 99),
        ("mythras", 101, 11, 95, 100),
    ],
)
def test_the_percentile_roll(percentile, chance, critical_to, success_to, fumble_from):
    assert [outcome(roll, chance, percentile) for roll in range(1, 101)] == (
        ["critical"] * critical_to
        + ["success"] * (success_to - critical_to)
        + ["failure"] * (fumble_from - 1 - success_to)
        + ["fumble"] * (101 - fumble_from)
    )


@pytest.mark.parametrize(
    ("how", "chance"), [({}, 50), ({"seamanship": "plain"}, 70), ({"vacant": ["captain"]}, -20)]
)
def test_the_chance(how, chance):
    assert under_sail(**how).in_wind(20).roll("seamanship").target == chance


@pytest.mark.parametrize(("percentile", "run"), [("rq3", 60), ("mythras", 72)])
def test_option_percentile(percentile, run):
    assert under_sail(percentile=percentile).in_wind(20, SUCCESS).run == run


@pytest.mark.parametrize(("roll", "run"), [(1, 72), (50, 60), (51, 30), (100, 0)])
def test_the_run_by_result(roll, run):
    assert under_sail().in_wind(20, {"seamanship": roll}).run == run


def test_poor_progress_comes_on_top_of_being_slowed():
    table = under_sail(pack="standard")
    table.face("fog", 15, table.passing("fog", 1) | FAILURE, wind=do.ChosenWind(20))
    assert table.run == 15


@pytest.mark.parametrize(("hours", "sails", "run"), [(1, 100, 5), (24, 100, 120), (12, 50, 48)])
def test_the_run_follows_the_hours_and_the_state_of_her_sails(hours, sails, run):
    assert under_sail(hours=hours).hurt(sails=sails).in_wind(20, SUCCESS).run == run


@pytest.mark.parametrize(
    ("strength", "point", "roll", "run", "rowed"),
    [
        (24, "head", 5, 48, True),
        (24, "head", 90, 24, True),
        (25, "head", 5, 24, False),
        (15, "before", 5, 48, False),
        (15, "before", 1, 57.6, False),
        (5, "before", 1, 48, True),
    ],
)
def test_she_rows_when_that_is_better(strength, point, roll, run, rowed):
    table = under_sail("warship").in_wind(strength, {"seamanship": roll}, point)
    assert (table.run, table.event("sailed")["rowed"]) == (run, rowed)


@pytest.mark.parametrize(("strength", "chance"), [(29, 45), (33, 25), (37, 5), (45, 5)])
def test_a_failure_in_too_strong_a_wind_tests_her(strength, chance):
    for roll, after in [(chance, 28), (chance + 1, 27)]:
        table = under_sail().in_wind(strength, FAILURE | {"seaworthiness": roll})
        assert table.state.ship.seaworthiness == after


@pytest.mark.parametrize(
    ("option", "hulls"),
    [("lost_roll", [300, 300, 290]), ("any_failure", [290, 290, 290]), ("never", [300, 300, 300])],
)
def test_option_wind_damage(option, hulls):
    days = [
        under_sail(wind_damage=option).in_wind(
            strength, FAILURE | {"seaworthiness": roll, "wind.damage": 18}
        )
        for strength, roll in [(28, 100), (29, 1), (29, 100)]
    ]
    assert [day.hp["hull"] for day in days] == hulls


def test_a_fumble():
    table = under_sail().in_wind(20, FUMBLE | {"fumble.dice": 4, "fumble.damage": 20})
    ship = table.state.ship
    assert (ship.seaworthiness, ship.hull.hp, ship.armour) == (8, 294, 10)
    assert [(it.count, it.sides) for it in table.rolls[1:]] == [(1, 10), (4, 6)]


def test_nothing_falls_below_0_and_wrecked_outranks_swamped():
    table = under_sail("rowboat").in_wind(33, FUMBLE | {"fumble.dice": 10, "fumble.damage": 60})
    ship = table.state.ship
    assert (ship.seaworthiness, ship.hull.hp, ship.armour) == (0, 0, 0)
    assert table.state.status == "wrecked"
    assert "wind.speed" not in table.keys
    assert table.order(do.EndWreck(outcome="afloat")).state.status == "swamped"


@pytest.mark.parametrize(("second", "result"), [(50, "failure"), (51, "fumble")])
def test_option_confirm_fumble(second, result):
    table = under_sail(confirm_fumble=True).in_wind(20, FUMBLE | {"seamanship.confirm": second})
    assert table.event("seamanship")["result"] == result


def test_swamping_waits_for_the_gm():
    table = under_sail().in_wind(28, FUMBLE)
    with pytest.raises(Refusal, match="swamped"):
        table.day()
    lost = table.attempt(do.EndSwamping(outcome="foundered")).state
    assert (lost.status, lost.ended) == ("wrecked", True)
    table.order(do.EndSwamping(outcome="bailed"), {"swamping.recovery": 6})
    assert (table.state.status, table.state.ship.seaworthiness) == ("at_sea", 6)


@pytest.mark.parametrize(
    ("climate", "hold", "shares"),
    [
        ("doldrums", 4, [12, 23, 33, 26, 5, 1, 0, 0, 0]),
        ("trades", 7, [1, 4, 19, 50, 23, 3, 0, 0, 0]),
        ("temperate", 5, [2, 6, 16, 33, 24, 18, 1, 0, 0]),
        ("westerlies", 4, [1, 3, 9, 20, 20, 35, 11, 1, 0]),
        ("storm-season", 4, [0, 1, 4, 12, 18, 35, 20, 8, 2]),
    ],
)
def test_climates(climate, hold, shares):
    days = [under_sail(climate=climate).day(SUCCESS | {"wind.band": it}) for it in range(1, 101)]
    blown = Counter(day.event("wind")["band"] for day in days)
    assert [blown[band[0]] for band in BANDS] == shares
    table = days[50]
    assert "wind.holds" not in table.keys
    assert "wind.band" not in table.day(SUCCESS | {"wind.holds": hold}).keys
    assert "wind.band" in table.day(SUCCESS | {"wind.holds": hold + 1}).keys


def test_directions():
    days = [under_sail(prevailing="W").day({"wind.from": roll}) for roll in range(1, 17)]
    compass = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
    assert [day.event("wind")["blows_from"] for day in days] == compass + ["W"] * 8


def test_strength_is_rolled_within_the_band_and_a_set_wind_leaves_the_weather_alone():
    table = under_sail().day(SUCCESS | {"wind.band": 25, "wind.from": 3, "wind.strength": 1})
    assert (table.event("wind")["strength"], table.roll("wind.strength").sides) == (13, 6)
    assert table.in_wind(40, SUCCESS, "head").keys == ["seamanship", "wind.speed"]
    wind = table.day(SUCCESS | {"wind.holds": 1, "wind.strength": 6}).event("wind")
    assert (wind["strength"], wind["blows_from"]) == (18, "E")


@pytest.mark.parametrize(
    ("dc", "strength"), [(5, 31), (10, 31), (11, 37), (15, 37), (20, 46), (21, 50), (30, 50)]
)
def test_a_storm_raises_the_wind_for_its_day_and_replaces_seamanship(dc, strength):
    table = under_sail(pack="standard").amend("captain", bonus=50).amend("bosun", bonus=50)
    table.amend("first_mate", bonus=50).face("storm", dc, {"wind.band": 1})
    assert table.event("wind")["strength"] == strength
    assert "seamanship" not in table.keys
    assert table.quiet_day({"wind.holds": 1}).event("wind")["band"] == "Calm"


def test_fog_with_no_storm_caps_the_wind():
    table = under_sail(pack="standard")
    table.day(SUCCESS | {"wind.band": 99}, hazard=do.ChosenHazard("fog", 1, days=2))
    assert (table.event("wind")["strength"], table.event("wind")["band"]) == (12, "Breeze")
    assert table.face("storm", 1, {"wind.holds": 1}).event("wind")["strength"] == 31


def test_a_hazard_leaves_a_set_wind_as_it_is():
    table = under_sail(pack="standard").face("storm", 25, wind=do.ChosenWind(5))
    assert table.event("wind")["strength"] == 5
