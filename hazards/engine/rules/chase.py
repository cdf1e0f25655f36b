"""A chase, round by round."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Literal

from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.crew import CAPTAIN
from hazards.engine.dice import Thrower
from hazards.engine.events.chase import ChaseBegan, ChaseEnded, ChaseRoundRun
from hazards.engine.others import OtherShip
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Call, Paused
from hazards.engine.pursuit import ChaseAim, Pursuit
from hazards.engine.records import Roll
from hazards.engine.rules import alongside, anchor, cargo, chase_odds, checks, convoy, gambits
from hazards.engine.state import State
from hazards.engine.step import LiveStep

# It stands where a post does in the other ship's roll.
THEM = "them"
# These would pass a day, or take her from the chase.
_NOT_IN_A_CHASE = (do.Day, do.AnchorDay, do.PortDay, do.Anchor, do.Meet, do.GiveChase, do.Speak)


def require_allowed(command: do.Command) -> None:
    if isinstance(command, _NOT_IN_A_CHASE) or (isinstance(command, do.Incident) and command.miles):
        raise Refusal("A chase is on. Play it out, or end it by a ruling.")


def give(step: LiveStep, command: do.GiveChase) -> None:
    state = step.state
    if state.status not in ("at_sea", "at_anchor"):
        raise Refusal("She can chase or flee only when she is at sea and under command.")
    if command.ship:
        state.stopped_for = command.ship
    begin(step, command.aim)


def begin(step: LiveStep, aim: ChaseAim) -> None:
    state, other = step.state, alongside.other_ship(step.state)
    if state.status == "at_anchor" and state.anchorage:
        anchor.weigh(step, state.anchorage)
    state.chase, state.terms = Pursuit(aim, step.pack.chase.gap), ""
    state.chases += 1
    step.emit(ChaseBegan(**alongside.named(other), aim=aim))


def run_round(step: LiveStep, command: do.ChaseRound) -> None:
    pack, state = step.pack, step.state
    key = f"chase.{_pursuit(state).rounds + 1}"
    if state.awaits_word:
        raise Refusal("She is in trouble of her own. Say how that ended first.")
    step.dice = _ChaseDice(step.dice, state.chases)
    if command.gambit:
        gambits.attempt(step, key, command)
        if state.awaits_word:
            return
    ours, theirs = _contest(step, key)
    chase = _pursuit(state)
    gap = chase_odds.gap_after(pack.chase, chase.aim, chase.gap, ours - theirs)
    number = chase.rounds + 1
    state.chase = replace(chase, gap=gap, rounds=number, swing=0)
    step.emit(
        ChaseRoundRun(
            aim=chase.aim, round=number, ours=ours, theirs=theirs, before=chase.gap, gap=gap
        )
    )
    if gap in (0, pack.chase.escape_gap):
        _end(step, "escaped" if gap else "alongside", "gap")
    elif number >= pack.chase.rounds:
        _end(step, "escaped", "night")


def end_by_ruling(step: LiveStep, command: do.EndChase) -> None:
    _end(step, command.outcome, "ruling", command.reason)


def modifier(pack: Pack, state: State, chase: Pursuit, other: OtherShip) -> int:
    """What her pace adds to every round, with a lightened hold. A company flees together."""
    rules, pace = pack.chase, state.ship.pace(state.crew.hands)
    if cargo.is_overladen(state):
        pace = pace * rules.overladen_percent / 100
    if chase.aim == "flee" and state.company:
        pace = min([pace, *map(convoy.best_pace, state.company.consorts)])
    steps = int(round(pace - other.pace, 6) / rules.pace_step)
    lightened = rules.lighten.bonus * ("lighten" in chase.tried)
    return max(-rules.most_edge, min(rules.most_edge, steps)) + lightened


def captains_bonus(pack: Pack, state: State) -> int:
    captain = state.crew.holder(CAPTAIN)
    return captain.bonus_for(pack.chase.skill) if captain else 0


def edge(pack: Pack, state: State, chase: Pursuit, other: OtherShip) -> int:
    """By how much her roll beats the other ship's when the dice are equal."""
    return captains_bonus(pack, state) + modifier(pack, state, chase, other) - other.skill


def prospect(pack: Pack, state: State, other: OtherShip, aim: ChaseAim) -> Fraction:
    """The chance that a chase which began now would end as she wants, with no gambit."""
    chase = Pursuit(aim, pack.chase.gap)
    chance = chase_odds.chance_alongside(pack.chase, chase, edge(pack, state, chase, other))
    return chance if aim == "catch" else 1 - chance


def _pursuit(state: State) -> Pursuit:
    if state.chase is None:
        raise Refusal("No chase is on.")
    return state.chase


def _contest(step: LiveStep, key: str) -> tuple[int, int]:
    pack, state, call_id = step.pack, step.state, f"{key}.us"
    step.take_changes(call_id)
    chase, other = _pursuit(state), alongside.other_ship(state)
    ours = Roll(call_id, 1, 20, post=CAPTAIN, post_name=pack.posts[CAPTAIN].name)
    ours.skill = pack.skill_name(pack.chase.skill)
    ours.bonus = captains_bonus(pack, state)
    if captain := state.crew.holder(CAPTAIN):
        ours.officer, ours.officer_name = captain.id, captain.name
    theirs = Roll(f"{key}.{THEM}", 1, 20, post=THEM, skill="handling", bonus=other.skill)
    theirs.post_name = "Quarry" if chase.aim == "catch" else "Pursuer"
    theirs.officer_name = other.name if other.known else "The stranger"
    rows = [ours, theirs]
    for row in rows:
        checks.take_answer(row, step.answer(row.key))
    # As a modifier it is added to a typed total too.
    ours.modifier += modifier(pack, state, chase, other) + chase.swing
    if step.stops_for(call_id, [ours.officer], *gambits.ASKING):
        step.show_answered(rows)
        name = f"The chase, round {chase.rounds + 1}"
        raise Paused(Call(call_id, "officer", rows, _round_odds(ours, theirs), name=name))
    step.rolls += rows
    return step.throw(ours), step.throw(theirs)


def _round_odds(ours: Roll, theirs: Roll) -> list[tuple[str, float]]:
    odds = dict.fromkeys(("success", "stalemate", "failure"), Fraction(0))
    for (us, chance), (them, their_chance) in product(_totals(ours), _totals(theirs)):
        grade = "success" if us > them else "failure" if us < them else "stalemate"
        odds[grade] += chance * their_chance
    return [(grade, float(chance)) for grade, chance in odds.items()]


def _totals(row: Roll) -> list[tuple[int, Fraction]]:
    if row.total is not None:
        return [(row.total, Fraction(1))]
    return list(enumerate(checks.face_chances(20, row.edge), 1 + row.bonus + row.modifier))


def _end(
    step: LiveStep,
    outcome: Literal["alongside", "escaped"],
    by: Literal["gap", "night", "ruling"],
    text: str = "",
) -> None:
    state = step.state
    chase, other = _pursuit(state), alongside.other_ship(state)
    step.emit(
        ChaseEnded(
            **alongside.named(other),
            aim=chase.aim,
            outcome=outcome,
            by=by,
            gap=0 if outcome == "alongside" else chase.gap,
            rounds=chase.rounds,
            gambits=list(chase.tried),
            text=text,
        )
    )
    if outcome == "alongside":
        state.chase, state.terms = None, "alongside"
    else:
        alongside.lose_sight(step)


class _ChaseDice:
    """A roll follows from its day and key, so a second chase that day would repeat the first."""

    def __init__(self, dice: Thrower, number: int) -> None:
        self.dice, self.suffix = dice, f".{number}" if number > 1 else ""

    def throw(self, day: int, key: str, count: int, sides: int) -> list[int]:
        return self.dice.throw(day, key + self.suffix, count, sides)
