"""An officer's d20 check: who rolls, with what, and the chance that it passes."""

from fractions import Fraction

from hazards.engine.packs.schema import Duty
from hazards.engine.pauses import Answer, Call, Paused
from hazards.engine.records import Edge, Roll, combined
from hazards.engine.step import LiveStep


def row_for(step: LiveStep, key: str, duty: Duty, dc: int, helped: bool = False) -> Roll:
    post = step.pack.posts[duty.post]
    crew = step.state.crew
    answer = step.answer(key)
    stand_in = crew.officer(answer.stand_in) if answer.stand_in and post.stand_in else None
    officer = stand_in if stand_in and stand_in.is_fit else crew.holder(duty.post)
    row = Roll(key, 1, 20)
    row.post, row.post_name, row.may_stand_in = duty.post, post.name, post.stand_in
    row.skill, row.target = f"{duty.ability} ({step.pack.skill_name(duty.skill)})", dc
    take_answer(row, answer, helped or (step.hove_to and duty.post == step.pack.heave_to.advantage))
    if officer is None:
        row.vacant, row.passed = True, False
    else:
        row.officer, row.officer_name = officer.id, officer.name
        row.bonus = officer.bonus_for(duty.skill)
    return row


def take_answer(row: Roll, answer: Answer, advantage: bool = False) -> None:
    row.modifier, row.edge = answer.modifier, answer.edge
    if advantage or answer.own_edge:
        row.edge = combined(answer.edge, answer.own_edge, "advantage" if advantage else "")


def crew_row(step: LiveStep, key: str, dc: int) -> Roll:
    crew, answer = step.state.crew, step.answer(key)
    row = Roll(key, 1, 20, post="crew", post_name="Crew", skill="Crew quality", target=dc)
    row.bonus, row.modifier, row.edge = crew.quality, answer.modifier, answer.edge
    if not crew.hands:
        row.vacant, row.passed = True, False
    return row


def set_passed(rows: list[Roll]) -> None:
    for row in rows:
        if row.total is not None and row.target is not None:
            row.passed = row.total >= row.target


def roll_rows(step: LiveStep, rows: list[Roll]) -> None:
    for row in rows:
        if not row.vacant:
            row.passed = step.throw(row) >= (row.target or 0)
    step.rolls += rows


def single_check(
    step: LiveStep,
    row: Roll,
    name: str,
    mutiny_at: int | None = None,
    levels: tuple[str, ...] = ("officers", "all"),
) -> Roll:
    if step.stops_for(row.key, [row.officer], *levels):
        step.show_answered([row])
        set_passed([row])
        chance = float(pass_chance(row))
        odds = [("success", chance), ("failure", 1 - chance)]
        call = Call(row.key, "officer", [row], odds, name=name, dc=row.target)
        if mutiny_at is not None:
            call.mutiny_chance = float(1 - _chance_of_reaching(row, mutiny_at + 1))
        raise Paused(call)
    roll_rows(step, [row])
    return row


def duty_check(step: LiveStep, key: str, duty: Duty, dc: int, name: str) -> Roll:
    """A post's check outside a hazard. At sea, a helper gives it advantage."""
    step.take_changes(key)
    return single_check(step, row_for(step, key, duty, dc, step.is_helped(duty.post)), name)


def face_chances(sides: int, edge: Edge, *, low_is_good: bool = False) -> list[Fraction]:
    """The chance that the die which is kept shows 1, 2 and so on."""
    if not edge:
        return [Fraction(1, sides)] * sides
    highest = [Fraction(2 * face - 1, sides**2) for face in range(1, sides + 1)]
    return highest if (edge == "advantage") != low_is_good else highest[::-1]


def pass_chance(row: Roll) -> Fraction:
    if row.passed is not None or row.target is None:
        return Fraction(bool(row.passed))
    return _chance_of_reaching(row, row.target)


def _chance_of_reaching(row: Roll, total: int) -> Fraction:
    if row.total is not None:
        return Fraction(row.total >= total)
    needed = total - row.bonus - row.modifier
    return sum(face_chances(20, row.edge)[max(0, needed - 1) :], Fraction(0))
