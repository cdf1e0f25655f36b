"""The odds beside a check, against icepool as a second opinion."""

import icepool
import pytest

from hazards.engine import commands as do
from hazards.engine.pauses import Answer
from tests.hazards.table import Table

D20, D100 = icepool.d20, icepool.d100
EDGES = {"": D20, "advantage": D20.highest(2), "disadvantage": D20.lowest(2)}


def by_the_book(passes, rollers):
    if passes in (0, rollers):
        return "total_success" if passes else "total_failure"
    return "success" if 2 * passes >= rollers else "failure"


def by_open_muster(passes, rollers):
    if passes == 0:
        return "total_failure"
    if passes == rollers >= 3:
        return "total_success"
    if 2 * passes == rollers:
        return "stalemate"
    return "success" if 2 * passes > rollers else "failure"


def assert_agree(odds, die):
    assert {it: chance for it, chance in odds if chance} == pytest.approx(
        {it: float(die.probability(it)) for it in die.outcomes()}, abs=1e-12
    )


@pytest.mark.parametrize("pack", ["standard", "open-muster"])
@pytest.mark.parametrize("kind", ["conflict", "fire", "fog", "infestation", "storm"])
@pytest.mark.parametrize("dc", [10, 15, 20, 25])
def test_group_checks(pack, kind, dc):
    mustered = (pack, kind) == ("open-muster", "conflict")
    grade = by_open_muster if mustered else by_the_book
    for edge, die in EDGES.items():
        for vacant in ([], ["first_mate"], ["quartermaster", "cook"]):
            table = Table(pack, quality=6, vacant=vacant).amend("captain", bonus=9)
            others = [duty.post for duty in table.pack.hazards[kind].duties][1:]
            rollers = [die + 9 - 1, D20 + 6, *(D20 + 4 for post in others if post not in vacant)]
            checks = len(rollers) if mustered else len(others) + 2
            passes = sum((roller >= dc).if_else(1, 0) for roller in rollers)

            dice = {f"{kind}.1.captain": Answer(edge=edge, modifier=-1)}
            call = table.attempt(
                do.Day(hazard=do.ChosenHazard(kind, dc)), dice, pause="checks"
            ).call
            assert_agree(call.odds, passes.map(grade, checks))


def test_the_odds_follow_the_dice_as_they_come_in():
    dice = {"fog.1.captain": 1, "fog.1.quartermaster": Answer(total=15)}
    call = Table().attempt(do.Day(hazard=do.ChosenHazard("fog", 15)), dice, pause="checks").call
    assert_agree(call.odds, (D20 + 4 >= 15).if_else("success", "failure"))


def percentile(roll, chance, style):
    if roll <= 5 or (roll <= chance and roll < 96):
        critical = -(-chance // 10) if style == "mythras" else (chance + 10) // 20
        return "critical" if roll <= max(1, critical) else "success"
    fumbles = 1 + (chance <= 100) if style == "mythras" else min(5, max(1, (110 - chance) // 20))
    return "fumble" if roll > 100 - fumbles else "failure"


@pytest.mark.parametrize("style", ["rq3", "mythras"])
@pytest.mark.parametrize("confirm", [False, True])
@pytest.mark.parametrize("skill", [0, 45, 70, 130])
def test_seamanship(style, confirm, skill):
    table = Table("none", sailing="wind", percentile=style, confirm_fumble=confirm)
    table.amend("captain", seamanship=skill)
    for strength in (0, 20, 50):
        for edge, die in {
            "": D100,
            "advantage": D100.lowest(2),
            "disadvantage": D100.highest(2),
        }.items():
            results = die.map(percentile, skill - strength, style)
            if confirm:
                again = D100.map(percentile, skill - strength, style)
                saved = again.map(
                    lambda it: "failure" if it in ("critical", "success") else "fumble"
                )
                results = results.map({"fumble": saved})
            day = do.Day(wind=do.ChosenWind(strength))
            call = table.attempt(day, {"seamanship": Answer(edge=edge)}, pause="officers").call
            assert_agree(call.odds, results)
