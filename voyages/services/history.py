"""Committing a step, and bringing the voyage and her ship into line with one."""

from common.refusals import Refusal
from hazards.engine.commands import Command
from hazards.engine.pauses import Slate
from hazards.engine.play import Played
from hazards.engine.state import State
from ships.services import store_sheet
from ships.sheets import Sheet
from voyages import limits
from voyages.models import DayLog, Event, Step, Voyage


def commit(
    voyage: Voyage,
    command: Command,
    played: Played,
    *,
    rules_id: str,
    stretch: int | None = None,
    slate: Slate | None = None,
) -> None:
    previous = voyage.head
    number = previous.number + 1 if previous else 0
    step = Step.build(command, slate, played)
    step.voyage, step.rules_id = voyage, rules_id
    step.number, step.stretch = number, number if stretch is None else stretch
    step.weight += previous.weight if previous else 0
    if not played.state.ended and (number > limits.STEPS or step.weight > limits.HISTORY_BYTES):
        raise Refusal("This voyage’s log is full. Call it off, and set out again from here.")
    if previous:
        discard_redo(voyage)
    if previous and voyage.day == played.state.day:
        step.day_log_id = previous.day_log_id
    else:
        step.day_log = DayLog.objects.create(voyage=voyage, day=played.state.day)
    step.save()
    Event.objects.bulk_create(step.event_rows(played.events))
    set_head(voyage, step)


def discard_redo(voyage: Voyage) -> None:
    undone = voyage.steps.filter(number__gt=voyage.last_step.number)
    if undone.exists():
        undone.delete()
        voyage.days.filter(day__gt=voyage.day).delete()


def set_head(voyage: Voyage, step: Step) -> None:
    before = voyage.head.state if voyage.head else None
    state = step.state
    voyage.head, voyage.destination = step, state.route.destination
    voyage.day, voyage.status, voyage.ended = state.day, state.status, state.ended
    if before is None or before.ended != state.ended or _sheet(before) != _sheet(state):
        lost = state.ended and state.status in ("wrecked", "seized")
        voyage.ship_revision = store_sheet(
            ship=voyage.ship,
            sheet=_sheet(state),
            at_sea=not state.ended,
            fate=state.status if lost else "",
        )


def _sheet(state: State) -> Sheet:
    return Sheet(state.ship, state.crew, state.hold)
