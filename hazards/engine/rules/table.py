"""A skill that the GM calls for, and a question that the table has decided."""

from common.refusals import Refusal
from hazards.engine.characters import unusual_checks
from hazards.engine.commands import CallForSkill, Decide
from hazards.engine.events.table import Decided, SkillChecked
from hazards.engine.pauses import Call, Paused
from hazards.engine.records import CALLED, SECRETLY_CALLED, Roll
from hazards.engine.rules import checks
from hazards.engine.step import LiveStep


def call_for_skill(step: LiveStep, order: CallForSkill) -> None:
    call_id = f"{SECRETLY_CALLED if order.secret else CALLED + '.open'}-{order.number}"
    rows = [_row(step, order, call_id, person) for person in dict.fromkeys(order.people)]
    step.take_changes(call_id)
    # Whatever else the day stops for, the GM has asked for this one.
    if step.inputs.stop_for_encounters and call_id not in step.inputs.settled:
        step.show_answered(rows)
        checks.set_passed(rows)
        name = ", ".join(filter(None, [order.name, order.reason]))
        raise Paused(Call(call_id, "officer", rows, name=name, dc=order.dc))
    totals = [step.throw(row) for row in rows]
    checks.set_passed(rows)
    step.rolls += rows
    step.emit(
        SkillChecked(
            skill=order.name,
            reason=order.reason,
            names=[row.officer_name for row in rows],
            totals=totals,
            dc=None if order.secret else order.dc,
            secret_dc=order.dc if order.secret else None,
        )
    )


def _row(step: LiveStep, order: CallForSkill, call_id: str, person_id: str) -> Roll:
    person = step.state.crew.officer(person_id)
    if person is None or person.is_gone:
        raise Refusal("Only somebody who is aboard can be asked to roll.")
    posts = [post.name for key, post in step.pack.posts.items() if key in person.posts]
    row = Roll(f"{call_id}.{person.id}", 1, 20, post=CALLED, target=order.dc)
    row.post_name = next(iter(posts), person.title or "Hand")
    row.officer, row.officer_name = person.id, person.name
    row.skill = unusual_checks(step.pack).get(order.skill, order.name)
    row.bonus = person.bonus_for(order.skill)
    checks.take_answer(row, step.answer(row.key))
    return row


def decide(step: LiveStep, order: Decide) -> None:
    choice, place = ("", order.choice) if order.is_place else (order.choice, "")
    step.emit(
        Decided(
            question=order.question,
            choice=choice,
            place=place,
            votes=order.votes,
            voters=order.voters,
        )
    )
