"""A seeded walk through everything that a company can be told, from any of its bridges."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine import in_company
from hazards.engine.dice import Dice
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.company.fleet import capture, flagship, fresh, group, order, redo, undo
from tests.voyages.sailing import hazard, pending, resolve
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.queries import situation
from voyages.services.anchoring import lie_at_anchor
from voyages.services.sailing_on import sail_on

WORDS = {
    "mutiny": do.EndMutiny(outcome="quelled"),
    "swamped": do.EndSwamping(outcome="bailed"),
    "wrecked": do.EndWreck(outcome="afloat"),
}
ORDERS = [
    do.Day(),
    do.Day(reef=True),
    hazard("storm", 20, days=2),
    hazard("fire", 10),
    hazard("conflict", 25),
    do.PortDay(),
    do.Refit(days=2, price=0),
    do.Incident(title="Rammed", damage=Dice.parse("50"), quality=-3),
]


def move(random, ships, floors):
    """Does one thing, and says what kind of thing it was."""
    one, *others = random.sample(ships, len(ships))
    choice = random.random()
    if choice < 0.2:
        if not (pending(one) or fresh(one).last_step.number > floors[one]):
            return "nothing"
        undo(one, whole_batch=choice < 0.15)
        return "undo"
    if choice < 0.3:
        redo(one)
        return "redo"
    if waiting := next(filter(pending, ships), None):
        resolve(fresh(waiting))
        return "resolve"
    if troubled := next((each for each in map(fresh, ships) if each.status in WORDS), None):
        order(troubled, WORDS[troubled.status])
        return "word"
    if choice < 0.4:
        sail_on(voyage=fresh(one), revision=None, days=3)
        return "sail on"
    if choice < 0.45:
        lie_at_anchor(voyage=fresh(one), revision=None, days=2, work="repair")
        return "anchor"
    if choice < 0.5:
        group(one, one, *others, pausing=others[:1])
        return "group"
    order(one, random.choice(ORDERS))
    return "order"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
def test_a_company_never_scatters(gm, campaign, seed):
    legs = [TypedLeg("Midway", 60, port=True), TypedLeg("Cape", 60, 90), TypedLeg("Home", 150, 45)]
    options = Options(sailing="wind", route=True, ports=True, navigation=True, encounters=True)
    petrel = flagship(campaign, options=options, legs=legs, pause="checks", seed=str(seed))
    ships = [petrel, capture(petrel), capture(petrel, "Tern", "sailing-ship")]
    group(petrel, *ships, pausing=ships[1:2])
    random, floors = Random(seed), {each: fresh(each).last_step.number for each in ships}
    furthest, taken = 0, Counter()
    for _ in range(90):
        with suppress(Refusal):
            taken[move(random, ships, floors)] += 1
        nows = [situation(fresh(each)) for each in ships]
        if any(now.pending for now in nows):
            continue
        first, *rest = states = [now.state for now in nows]
        for state in rest:
            assert (state.day, state.route.passed) == (first.day, first.route.passed)
            assert (state.route.x, state.route.y) == pytest.approx(
                (first.route.x, first.route.y), abs=1e-6
            )
        assert len({in_company.lying(each) for each in states if not each.awaits_word}) <= 1
        furthest = max(furthest, first.day)
    assert furthest > 5
    assert taken["order"] >= 8, taken
    assert taken.keys() >= {"undo", "redo", "resolve", "word", "sail on", "anchor", "group"}, taken
    copy = imported(gm, file_of(campaign)).campaign
    assert content(copy)["parts"] == content(campaign)["parts"]
