"""Presets, thresholds, pace, and the day's run."""

import pytest

from hazards.engine import commands as do
from hazards.engine.dice import Dice
from hazards.engine.presets import PRESETS
from tests.hazards.table import Table

ARMED = {
    "sailing-ship": "ballista-1 mangonel-1",
    "galley": "ballista-1 ballista-2 ballista-3 ballista-4 mangonel-1 mangonel-2 ram",
    "warship": "ballista-1 ballista-2 mangonel-1 mangonel-2 ram",
}

# fmt: off
FIGURES = [
    # hull: HP, threshold, AC. helm: HP, AC. sails and oars: HP, pace, loss, step, hands.
    ("rowboat", 2, (50, 0, 11), None, None, (25, 24, 0, 0, 1), 4, 10, (2, 0.25)),
    ("keelboat", 3, (100, 10, 15), (50, 12), (100, 72, 12, 20, 0), (100, 48, 12, 25, 1),
     8, 16, (4, 0.5)),
    ("longship", 40, (300, 15, 15), (50, 16), (100, 120, 24, 25, 0), (100, 48, 12, 25, 20),
     10, 20, (100, 10)),
    ("sailing-ship", 30, (300, 15, 15), (50, 18), (100, 120, 12, 25, 0), None,
     14, 28, (20, 100)),
    ("galley", 80, (500, 20, 15), (50, 16), (100, 96, 24, 25, 0), (100, 72, 12, 25, 40),
     10, 18, (40, 150)),
    ("warship", 40, (500, 20, 15), (50, 18), (100, 96, 24, 25, 0), (100, 48, 12, 25, 20),
     16, 30, (60, 200)),
    ("knorr", 8, (50, 0, 15), (15, 18), (30, 60, 12, 10, 0), None, 12, 24, (6, 20)),
    ("cog", 12, (85, 0, 15), (20, 18), (40, 60, 12, 10, 0), None, 14, 28, (15, 80)),
    ("trireme", 200, (70, 0, 15), (15, 18), (30, 48, 12, 10, 0), (40, 60, 12, 10, 85),
     8, 13, (10, 5)),
]
# fmt: on


@pytest.mark.parametrize(
    ("preset", "hands", "hull", "helm", "sails", "oars", "armour", "seaworthiness", "carries"),
    FIGURES,
)
def test_presets(preset, hands, hull, helm, sails, oars, armour, seaworthiness, carries):
    ship = PRESETS[preset].ship()
    parts = {part.id: part for part in ship.components}
    given = {"hull": hull, "helm": helm, "sails": sails, "oars": oars}
    assert list(parts) == [id for id in given if given[id]] + ARMED.get(preset, "").split()
    assert (ship.usual_hands, ship.armour, ship.seaworthiness) == (hands, armour, seaworthiness)
    assert (PRESETS[preset].passengers, PRESETS[preset].cargo_tons) == carries
    for id, it in parts.items():
        assert it.hp == it.max_hp
        if id in ("sails", "oars"):
            assert (it.hp, it.pace, it.pace_loss, it.loss_step, it.hands_needed) == given[id]
            assert (it.ac, it.threshold) == (12, 0)
        elif id == "helm":
            assert (it.hp, it.ac) == helm
        else:
            others = {"ballista": (50, 0, 15), "mangonel": (100, 0, 15), "ram": (100, 10, 20)}
            assert (it.hp, it.threshold, it.ac) == (others | {"hull": hull})[id.split("-")[0]]


@pytest.mark.parametrize(("damage", "hull"), [(14, 300), (15, 285)])
def test_damage_below_a_threshold_does_nothing_and_at_it_all_lands(damage, hull):
    table = Table(repair=False)
    table.face("storm", 15, table.passing("storm", 1) | {"storm.1.damage": damage})
    assert (table.hp["hull"], table.hp["helm"]) == (hull, 50 - damage)


@pytest.mark.parametrize(("sails", "run"), [(100, 120), (76, 120), (75, 108), (1, 84), (0, 0)])
def test_sails_lose_pace_for_each_full_step_of_damage(sails, run):
    assert Table("none").hurt(sails=sails).day().run == run


def test_pace_never_falls_below_nothing():
    sails = PRESETS["knorr"].ship().components[2]
    sails.hp, sails.pace_loss = 1, 40
    assert sails.present_pace(8) == 0


@pytest.mark.parametrize(("hands", "run"), [(85, 60), (84, 48)])
def test_she_makes_her_best_pace_and_oars_need_their_hands(hands, run):
    table = Table("none", "trireme")
    table.state.crew.hands = hands
    assert table.day().run == run


@pytest.mark.parametrize(
    ("roll", "x", "y"),
    [(1, 0, 120), (2, 85, 85), (3, 120, 0), (4, 85, -85), (5, 0, -120), (7, -120, 0), (8, -85, 85)],
)
def test_with_no_helm_she_goes_astray(roll, x, y):
    route = Table("none").hurt(helm=0).day({"course.astray": roll}).state.route
    assert (round(route.x), round(route.y)) == (x, y)


def test_the_day_after_going_astray_she_steers_for_her_goal():
    table = Table("none").hurt(helm=0).day({"course.astray": 3})
    assert table.remaining == 1206
    assert table.hurt(helm=1).day().remaining == 1086


def test_a_ship_that_cannot_move_does_not_go_astray():
    assert Table("none").hurt(helm=0, sails=0).day().keys == []


def test_a_boat_built_with_no_helm_steers():
    assert Table("none", "rowboat").day().keys == []


@pytest.mark.parametrize(("roll", "status"), [(1, "arrived"), (2, "at_sea")])
def test_only_a_run_on_course_arrives(roll, status):
    table = Table("none").hurt(helm=0)
    table.state.route.y = 1190
    assert table.day({"course.astray": roll}).state.status == status


def test_being_slowed_twice_halves_the_run_once():
    table = Table()
    table.face("infestation", 15, table.passing("infestation", 1))
    table.face("fog", 15, table.passing("fog", 1) | table.passing("infestation", 0))
    assert table.run == 60


def sink(table):
    return table.order(do.Incident(title="A reef", damage=Dice.parse("1000")))


def test_the_dice_never_end_a_voyage_unasked():
    table = sink(Table())
    assert (table.state.status, table.state.ended) == ("wrecked", False)
    assert table.attempt(do.EndWreck(outcome="lost")).state.ended
    table.order(do.EndWreck(outcome="afloat"))
    assert (table.state.status, table.hp["hull"]) == ("at_sea", 1)


@pytest.mark.parametrize("status", ["in_port", "mutiny"])
@pytest.mark.parametrize(
    "rescue", [do.EndWreck(outcome="afloat"), do.Incident(title="Mending", repair=5)]
)
def test_a_ship_that_is_saved_goes_back_to_what_she_was_doing(status, rescue):
    table = Table(ports=True)
    table.state.status = status
    assert sink(table).order(rescue).state.status == status


def test_a_lone_weapon_has_no_number_in_its_name():
    def weapons(preset):
        return {it.id: it.name for it in PRESETS[preset].ship().components if it.kind == "weapon"}

    assert weapons("sailing-ship") == {"ballista-1": "Ballista", "mangonel-1": "Mangonel"}
    assert weapons("warship")["mangonel-1"] == "Mangonel 1"
