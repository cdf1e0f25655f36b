"""What an officer can try, once in a chase, to win a round."""

from dataclasses import replace

from common.refusals import Refusal
from hazards.engine.cargo import tons_of
from hazards.engine.commands import ChaseRound
from hazards.engine.crew import CAPTAIN, CrewState, Person
from hazards.engine.events.chase import GambitTried
from hazards.engine.packs.chase import Driving, Straining
from hazards.engine.packs.schema import Pack
from hazards.engine.pursuit import Gambit, Pursuit
from hazards.engine.records import Roll
from hazards.engine.rules import adjust, cargo, checks
from hazards.engine.state import State
from hazards.engine.step import LiveStep

SOURCE = "Chase"
# A chase is played at the table, as a group check is.
ASKING = ("checks", "officers", "all")
NAMES: dict[Gambit, str] = {
    "crowd_sail": "Crowd on sail",
    "shoals": "Run the shoals",
    "drive": "Drive the crew",
    "ruse": "Try a ruse",
    "lighten": "Lighten her",
}


def obstacle(pack: Pack, state: State, chase: Pursuit, gambit: Gambit, near_land: bool) -> str:
    """Why it cannot be tried now, or ""."""
    if gambit in chase.tried:
        return "That has been tried already in this chase."
    if gambit == "shoals" and not near_land:
        return "There are no shoals out of sight of land."
    if gambit == "crowd_sail" and not any(
        part.kind == "sails" and part.hp for part in state.ship.components
    ):
        return "She has no sail to crowd on."
    if gambit == "lighten":
        percent, tons = pack.chase.lighten.laden_percent, tons_of(state.hold.cargo)
        room = state.room.cargo_tons if state.room else 0
        if not (state.options.cargo and tons and tons * 100 >= room * percent):
            return f"She can be lightened only with {percent}% of her hold full."
    return ""


def post_for(pack: Pack, gambit: Gambit) -> str:
    """Blank where it is no one post's."""
    rules = getattr(pack.chase, gambit)
    return rules.post if isinstance(rules, Straining | Driving) else ""


def skill_for(pack: Pack, gambit: Gambit) -> str:
    return "" if gambit == "lighten" else str(getattr(pack.chase, gambit).skill)


def cost(pack: Pack, gambit: Gambit) -> str:
    """Of a failure, or of lightening her."""
    rules = pack.chase
    return {
        "crowd_sail": f"{rules.crowd_sail.damage} to the sails",
        "shoals": f"{rules.shoals.damage} to the hull",
        "drive": f"{rules.drive.loss} quality",
        "ruse": f"−{rules.ruse.penalty} this round",
        "lighten": f"{rules.lighten.thrown_percent}% of her cargo",
    }[gambit]


def who_can(pack: Pack, crew: CrewState, gambit: Gambit) -> list[Person]:
    """The best at it comes first."""
    if gambit == "ruse":
        officers = (it for it in crew.officers if it.is_fit and (it.posts or it.is_player))
        return sorted(officers, key=lambda it: -it.bonus_for(pack.chase.ruse.skill))
    holder = crew.holder(post_for(pack, gambit))
    return [holder] if holder else []


def attempt(step: LiveStep, key: str, command: ChaseRound) -> None:
    pack, state, gambit = step.pack, step.state, command.gambit
    step.take_changes(f"{key}.gambit")
    assert gambit
    if state.chase is None:
        raise Refusal("No chase is on.")
    if reason := obstacle(pack, state, state.chase, gambit, command.near_land):
        raise Refusal(reason)
    chase = replace(state.chase, tried=(*state.chase.tried, gambit))
    if gambit == "lighten":
        state.chase = chase
        step.emit(GambitTried(gambit=gambit, officer="", passed=True))
        cargo.lose(step, pack.chase.lighten.thrown_percent)
        return
    row = _row(step, f"{key}.gambit", gambit, command.officer)
    levels = () if row.vacant else ASKING
    passed = bool(checks.single_check(step, row, NAMES[gambit], levels=levels).passed)
    step.emit(GambitTried(gambit=gambit, officer=row.officer_name, passed=passed))
    swing = pack.chase.gambit_bonus if passed else -pack.chase.ruse.penalty * (gambit == "ruse")
    state.chase = replace(chase, swing=swing)
    if not passed:
        _pay(step, f"{key}.damage", gambit)


def _row(step: LiveStep, key: str, gambit: Gambit, chosen: str | None) -> Roll:
    pack, skill = step.pack, skill_for(step.pack, gambit)
    able = [it for it in who_can(pack, step.state.crew, gambit) if chosen in (None, it.id)]
    if chosen and not able:
        raise Refusal(f"There is no fit officer “{chosen}” who can try that.")
    post = post_for(pack, gambit) or next((it for each in able[:1] for it in each.posts), "")
    row = Roll(key, 1, 20, post=post or CAPTAIN, target=pack.chase.gambit_dc)
    # A house pack may lack the post, which then counts as vacant.
    row.post_name = pack.posts[post].name if post in pack.posts else "Officer"
    row.skill = pack.skill_name(skill)
    checks.take_answer(row, step.answer(key))
    if able:
        row.officer, row.officer_name = able[0].id, able[0].name
        row.bonus = able[0].bonus_for(skill)
    else:
        row.vacant, row.passed = True, False
    return row


def _pay(step: LiveStep, key: str, gambit: Gambit) -> None:
    rules, ship = step.pack.chase, step.state.ship
    if gambit == "crowd_sail":
        amount = step.roll(key, rules.crowd_sail.damage)
        for part in ship.components:
            if part.kind == "sails":
                adjust.damage(step, part, amount, "slashing", SOURCE, threshold=False)
    elif gambit == "shoals":
        adjust.damage(step, ship.hull, step.roll(key, rules.shoals.damage), "bludgeoning", SOURCE)
        adjust.check_wrecked_or_swamped(step)
    elif gambit == "drive":
        adjust.change_quality(step, -rules.drive.loss, blame="being driven in the chase")
