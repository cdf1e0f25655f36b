"""The tables of hazards, row by row."""

import pytest

from hazards.engine import commands as do
from hazards.engine.state import Running
from tests.hazards.table import Table

KINDS = ["conflict", "fire", "fog", "infestation", "storm"]


def test_a_hazard_comes_only_on_a_20():
    days = {roll: Table().day({"hazard.occurs": roll}).kinds for roll in range(1, 21)}
    assert [roll for roll, kinds in days.items() if "hazard" in kinds] == [20]


def test_which_hazard():
    days = [Table().day({"hazard.occurs": 20, "hazard.kind": roll}) for roll in range(1, 21)]
    assert [day.event("hazard")["hazard"] for day in days] == (
        ["conflict"] * 3 + ["fire"] * 3 + ["fog"] * 3 + ["infestation"] * 3 + ["storm"] * 8
    )


@pytest.mark.parametrize("pack", ["standard", "open-muster"])
@pytest.mark.parametrize("kind", KINDS)
def test_severity(pack, kind):
    days = [Table(pack).face(kind, None, {f"{kind}.severity": roll}) for roll in range(1, 21)]
    faces = (9, 6, 4, 1) if (pack, kind) == ("open-muster", "conflict") else (9, 8, 2, 1)
    assert [day.event("hazard")["dc"] for day in days] == [
        dc for dc, times in zip((10, 15, 20, 25), faces, strict=True) for _ in range(times)
    ]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("conflict", ["shoving", "blows", "wounded", "killing"]),
        ("fire", ["lantern", "campfire", "bonfire", "ablaze"]),
        ("fog", ["light", "moderate", "heavy", "so heavy"]),
        ("infestation", ["colds", "flu", "contagion", "plague"]),
        ("storm", ["heavy gale", "strong storm", "a hurricane", "overwhelming"]),
    ],
)
def test_each_dc_has_its_description_and_a_chosen_one_is_not_rolled(kind, words):
    for dc, word in zip((10, 15, 20, 25), words, strict=True):
        table = Table().face(kind, dc)
        assert word in table.event("hazard")["severity"]
        assert f"{kind}.severity" not in table.keys


def test_a_running_hazard_does_not_start_again_and_keeps_its_dc():
    table = Table()
    table.face("conflict", 20, table.passing("conflict", 1))
    table.day({"hazard.occurs": 20, "hazard.kind": 1})
    assert "hazard" not in table.kinds
    assert table.event("check")["dc"] == 20


def test_running_hazards_are_faced_in_order():
    table = Table()
    table.state.hazards = [Running(kind, 1) for kind in KINDS]
    faced = [it.figures["hazard"] for it in table.quiet_day().events if it.kind == "check"]
    assert faced == ["fire", "storm", "fog", "infestation", "conflict"]


AT_THE_HELM = ("captain", "Intelligence", "water_vehicles")
BELLOWING = ("first_mate", "Charisma", "intimidation")
CARPENTRY = ("bosun", "Strength", "carpenters_tools")
DOCTORING = ("surgeon", "Intelligence", "medicine")
WEATHER_EYE = ("quartermaster", "Wisdom", "nature")


@pytest.mark.parametrize(
    ("kind", "duties"),
    {
        "conflict": [
            ("captain", "Charisma", "intimidation"),
            BELLOWING,
            ("cook", "Intelligence", "brewers_supplies"),
        ],
        "fire": [AT_THE_HELM, BELLOWING, CARPENTRY, DOCTORING],
        "fog": [AT_THE_HELM, WEATHER_EYE],
        "infestation": [
            AT_THE_HELM,
            ("first_mate", "Charisma", "persuasion"),
            DOCTORING,
            ("cook", "Constitution", "cooks_utensils"),
        ],
        "storm": [AT_THE_HELM, BELLOWING, CARPENTRY, WEATHER_EYE],
    }.items(),
)
def test_who_rolls_what(kind, duties):
    table = Table(quality=6)
    for post, _, skill in duties:
        table.amend(post, skills={skill: 9})
    rows = [roll for roll in table.face(kind, 1).rolls if roll.hazard]
    assert [(row.key, row.skill.split()[0], row.bonus) for row in rows] == [
        *((f"{kind}.1.{post}", ability, 9) for post, ability, _ in duties),
        (f"{kind}.1.crew", "Crew", 6),
    ]


@pytest.mark.parametrize(
    ("kind", "grades"),
    [
        ("fog", ["total_failure", "failure", "success", "total_success"]),
        ("conflict", ["total_failure", "failure", "success", "success", "total_success"]),
        ("storm", ["total_failure", "failure", "failure", "success", "success", "total_success"]),
    ],
)
def test_half_or_more_passing_is_a_success(kind, grades):
    for passes, grade in enumerate(grades):
        table = Table()
        assert table.face(kind, 15, table.passing(kind, passes)).event("check")["result"] == grade


def test_a_natural_1_or_20_means_nothing():
    assert Table().face("fog", 5, {"fog.1.captain": 1}).roll("fog.1.captain").passed
    assert not Table().face("fog", 25, {"fog.1.captain": 20}).roll("fog.1.captain").passed


def test_a_vacant_post_and_a_crew_of_no_hands_fail_without_a_roll():
    table = Table(vacant=["quartermaster"])
    table.state.crew.hands = 0
    table.face("fog", 1)
    assert [(it.passed, it.total is None) for it in table.rolls if it.hazard] == [
        (True, False),
        (False, True),
        (False, True),
    ]


def test_one_person_rolls_for_each_post_held():
    table = Table(vacant=["quartermaster"]).amend("captain", posts=["captain", "quartermaster"])
    assert [it.officer for it in table.face("fog", 10).rolls if it.officer] == ["captain"] * 2


@pytest.mark.parametrize(
    ("kind", "passes", "dice", "quality", "run", "running", "status"),
    [
        ("conflict", 4, {"boost": (1, 4)}, 5, 120, [], "at_sea"),
        ("conflict", 2, {}, 4, 120, [], "at_sea"),
        ("conflict", 1, {}, 3, 120, ["conflict"], "at_sea"),
        ("conflict", 0, {}, 3, 0, [], "mutiny"),
        ("fog", 3, {"boost": (1, 3)}, 5, 120, [], "at_sea"),
        ("fog", 2, {}, 4, 120, [], "at_sea"),
        ("fog", 1, {}, 4, 60, [], "at_sea"),
        ("fog", 0, {"astray": (1, 8)}, 4, 60, [], "at_sea"),
        ("infestation", 5, {"boost": (1, 4)}, 5, 120, [], "at_sea"),
        ("infestation", 3, {}, 4, 120, [], "at_sea"),
        ("infestation", 2, {}, 3, 120, ["infestation"], "at_sea"),
        ("infestation", 0, {}, 3, 60, ["infestation"], "at_sea"),
        ("storm", 5, {"boost": (1, 4)}, 5, 120, [], "at_sea"),
        ("storm", 3, {}, 4, 120, [], "at_sea"),
        ("storm", 2, {"damage": (4, 10)}, 3, 60, [], "at_sea"),
        ("storm", 0, {"damage": (10, 10), "astray": (1, 8)}, 2, 120, [], "at_sea"),
        ("fire", 5, {}, 4, 120, [], "at_sea"),
    ],
)
def test_results(kind, passes, dice, quality, run, running, status):
    # No evening is switched off here: those who faced a hazard that cost quality have none.
    table = Table()
    table.face(kind, 15, table.passing(kind, passes) | {"storm.1.damage": 20})
    rolled = {it.key.split(".")[-1]: (it.count, it.sides) for it in table.rolls if not it.hazard}
    assert rolled == dice
    assert (table.quality, table.run, table.running) == (quality, run, running)
    assert table.state.status == status


def test_a_storm_at_its_worst_strikes_everything_and_takes_a_tenth_of_the_hands():
    table = Table()
    table.state.crew.hands = 39
    table.face("storm", 15, table.passing("storm", 0) | {"storm.1.damage": 55})
    assert list(table.hp.values()) == [245, 0, 45, 0, 45]
    assert table.state.crew.hands == 36
    assert {it.figures["type"] for it in table.events if it.kind == "damage"} == {"bludgeoning"}


@pytest.mark.parametrize("kind", ["fog", "storm"])
def test_fog_and_storm_last_as_long_as_the_gm_sets_whatever_the_result(kind):
    table = Table().day(hazard=do.ChosenHazard(kind, 1, days=2))
    assert table.running == [kind]
    assert table.quiet_day().event("check")["hazard"] == kind
    assert table.running == []


@pytest.mark.parametrize(("passes", "quality", "rounds"), [(3, 4, 1), (2, 4, 2), (0, 3, 2)])
def test_a_fire_burns_unless_all_pass(passes, quality, rounds):
    table = Table(repair=False, morale=False)
    dice = {"fire.1.damage": 20, "fire.1.spread": 2, "fire.1.pick.1": 2, "fire.1.pick.2": 3}
    table.face("fire", 15, table.passing("fire", passes) | table.passing("fire", round=2) | dice)
    assert list(table.hp.values()) == [280, 50, 80, 50, 80]
    assert [(it.count, it.sides) for it in map(table.roll, dice)] == [
        (6, 6),
        (1, 3),
        (1, 4),
        (1, 3),
    ]
    assert [it.figures["minutes"] for it in table.events if it.kind == "check"] == [5, 10][:rounds]
    assert {it.figures["type"] for it in table.events if it.kind == "damage"} == {"fire"}
    assert (table.quality, table.running) == (quality, [])


def test_a_fire_spreads_only_to_what_has_hp_and_takes_all_of_that_without_a_draw():
    table = Table(repair=False).hurt(helm=0, sails=0)
    table.face("fire", 15, table.passing("fire", 3) | {"fire.1.damage": 20, "fire.1.spread": 2})
    assert list(table.hp.values()) == [280, 0, 0, 30, 80]
    assert "fire.1.pick.1" not in table.keys


def test_with_nothing_left_to_burn_no_spread_is_rolled():
    table = Table(ship="rowboat").hurt(oars=0)
    assert "fire.1.spread" not in table.face("fire", 15, table.passing("fire", 3)).keys


def test_after_48_rounds_a_fire_goes_on_tomorrow_from_round_1():
    table = Table(repair=False).amend("captain", bonus=50)
    table.state.ship.hull.threshold = 100
    table.face("fire", 40)
    assert (table.kinds.count("check"), table.running) == (48, ["fire"])
    assert table.quiet_day().keys[0] == "fire.1.captain"


@pytest.mark.parametrize(
    ("kind", "evening"),
    [
        ("conflict", ["repair.check"]),
        ("infestation", ["repair.check"]),
        ("storm", []),
        ("fog", ["morale.check", "repair.check"]),
        ("fire", ["morale.check", "repair.check"]),
    ],
)
def test_who_has_an_evening_after_a_hazard(kind, evening):
    table = Table(quality=1).hurt(hull=299).face(kind, 1)
    assert [key for key in table.keys if key.endswith(".check")] == evening


def test_with_no_hazard_rules_she_only_sails():
    assert Table("none", quality=-10).hurt(hull=1).day().kinds == ["sailed"]
