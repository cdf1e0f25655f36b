"""Answers to the call at which a step is waiting, from the GM and from players."""

from dataclasses import replace

from common.refusals import Refusal, Stale
from hazards.engine.dice import DiceError
from hazards.engine.pauses import Answer, Ruling
from hazards.engine.records import Edge
from hazards.engine.rules.group_check import with_volunteer
from hazards.engine.step import added_dice
from ships.models import Officer
from voyages.gm_input import GmInput
from voyages.models import PendingStep, Voyage
from voyages.queries import pending_step
from voyages.services.consorts import replay, replay_and_discard_redo
from voyages.services.lock import locked_together
from voyages.services.pending import stops_at

OVER = "That check is over, so nothing was changed."
NOTHING_EARLIER = "There is no earlier roll to go back to."


def answer_call(*, voyage: Voyage, revision: int, call_id: str, gm_input: GmInput) -> str:
    """Gives the reason why rolling on has stopped, if it has."""
    with locked_together(voyage, revision, moves=gm_input.settles) as held:
        voyage = held.own
        pending = _waiting_at(voyage, call_id)
        inputs = pending.whole_inputs()
        gm_input.write(inputs, pending.call)
        play_on = replay_and_discard_redo if gm_input.settles else replay
        call = play_on(held, pending, inputs).call
    return call.why_asked if call and gm_input.ruling.roll_on else ""


def step_back(*, voyage: Voyage, revision: int) -> None:
    """Reopens the call before this one. What the GM changed meanwhile goes back with it."""
    with locked_together(voyage, revision) as held:
        voyage = held.own
        if (pending := pending_step(voyage)) is None:
            raise Refusal(NOTHING_EARLIER)
        inputs, call_id = pending.whole_inputs(), pending.call.id
        for row in pending.call.rows:
            inputs.answers.pop(row.key, None)
        while inputs.settled:
            left, call_id = call_id, inputs.reopen()
            inputs.rulings.pop(left, None)
            if changes := inputs.changes.pop(left, None):
                inputs.changes.setdefault(call_id, []).extend(changes)
            if stops_at(voyage, pending.order, inputs, call_id):
                replay(held, pending, inputs)
                return
        raise Refusal(NOTHING_EARLIER)


def answer_roll(
    *,
    voyage: Voyage,
    officer: Officer,
    ticket: int,
    key: str,
    typed: str | None,
    edge: Edge = "",
    added: str = "",
) -> None:
    """A player's answer. With nothing typed, the app rolls. The last answer settles the call."""
    with locked_together(voyage, None, moves=False) as held:
        voyage = held.own
        pending = pending_step(voyage)
        if pending is None or pending.ticket != ticket:
            raise Stale(OVER)
        call = pending.call
        row = next((row for row in call.rows if row.key == key), None)
        if row is None:
            raise Stale(OVER)
        if officer.ship_id != voyage.ship_id or row.officer != officer.key:
            raise Stale("That roll is not yours to make.")
        inputs = pending.whole_inputs()
        answer = inputs.answer(key)
        if answer.thrown:
            raise Stale("That roll has been made already. Only the GM can take it back.")
        try:
            value = row.dice.read(typed) if typed else None
        except DiceError as error:
            raise Refusal(str(error)) from None
        if added and row.sides != 20:
            raise Refusal("A die can be added only to a d20.")
        answer = replace(answer, own_edge=edge, added=added and str(added_dice(added)))
        inputs.answers[key] = replace(answer, value=value, rolled=value is None, by=officer.key)
        if all(each is row or each.vacant or each.total is not None for each in call.rows):
            inputs.settled.append(call.id)
            voyage.revision += 1
            replay_and_discard_redo(held, pending, inputs)
        else:
            replay(held, pending, inputs)


def volunteer(
    *, voyage: Voyage, officer: Officer, ticket: int, call_id: str, post: str, steps_forward: bool
) -> None:
    """A player puts their own post forward for an open muster, or takes it back before rolling."""
    with locked_together(voyage, None, moves=False) as held:
        voyage = held.own
        pending = _waiting_at(voyage, call_id)
        call, inputs = pending.call, pending.whole_inputs()
        if pending.ticket != ticket or call.most_volunteers is None:
            raise Stale(OVER)
        holder = pending.played.state.crew.holder(post)
        if officer.ship_id != voyage.ship_id or holder is None or holder.id != officer.key:
            raise Stale("That post is not yours.")
        if any(row.post == post and row.total is not None for row in call.rows):
            raise Stale("That roll has been made already. Only the GM can take it back.")
        posts = with_volunteer(call, post, steps_forward=steps_forward)
        inputs.rulings[call.id] = replace(inputs.rulings.get(call.id, Ruling()), volunteers=posts)
        replay(held, pending, inputs)


def stand_in(
    *, voyage: Voyage, officer: Officer, ticket: int, key: str, steps_forward: bool
) -> None:
    """A player takes a vacant post's roll, or gives it back before rolling."""
    with locked_together(voyage, None, moves=False) as held:
        voyage = held.own
        pending = pending_step(voyage)
        if pending is None or pending.ticket != ticket or pending.call.kind != "group":
            raise Stale(OVER)
        row = next((row for row in pending.call.rows if row.key == key and row.may_stand_in), None)
        if row is None:
            raise Stale(OVER)
        crew = pending.played.state.crew
        person = crew.officer(officer.key) if officer.ship_id == voyage.ship_id else None
        if person is None or not person.is_fit:
            raise Refusal("Only somebody who is aboard and fit can stand in.")
        if crew.holder(row.post) or not (row.vacant or row.officer == person.id):
            raise Stale(f"{row.officer_name} has that roll.")
        inputs = pending.whole_inputs()
        if (answer := inputs.answer(key)).thrown and not row.vacant:
            raise Stale("That roll has been made already. Only the GM can take it back.")
        who = person.id if steps_forward else None
        inputs.answers[key] = Answer(edge=answer.edge, modifier=answer.modifier, stand_in=who)
        replay(held, pending, inputs)


def _waiting_at(voyage: Voyage, call_id: str) -> PendingStep:
    pending = pending_step(voyage)
    if pending is None or pending.call.id != call_id:
        raise Stale(OVER)
    return pending
