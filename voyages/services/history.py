"""Committing a step, and bringing the voyage and her ship into line with one."""

from collections.abc import Sequence

from common.refusals import Refusal
from hazards.engine.commands import Command, Correct
from hazards.engine.pauses import Inputs
from hazards.engine.play import Played, play
from hazards.engine.rules import corrections
from hazards.engine.state import State
from ships.models import Ship
from ships.services import store_sheet
from voyages import limits, queries, stored
from voyages.log.gm import GmLogbook
from voyages.models import DayLog, EventRow, Step, Voyage
from voyages.services import aftermath
from voyages.services.charting import chart_places


def commit(
    voyage: Voyage,
    command: Command,
    played: Played,
    *,
    rules_id: str,
    batch: int | None = None,
    inputs: Inputs | None = None,
    keeps_redo: bool = False,
) -> None:
    require_not_final(voyage)
    previous = voyage.head
    number = previous.number + 1 if previous else 0
    played.events += aftermath.of(voyage, command, played) if previous else []
    step = Step.build(command, inputs, played)
    step.voyage, step.rules_id = voyage, rules_id
    step.number, step.batch = number, number if batch is None else batch
    step.log_bytes += previous.log_bytes if previous else 0
    if number > limits.STEPS or step.log_bytes > limits.HISTORY_BYTES:
        if voyage.ended:
            raise Refusal("This voyage’s log is full. Set out again to begin another.")
        if not played.state.ended:
            raise Refusal("This voyage’s log is full. Call it off, and set out again from here.")
    if previous and not keeps_redo:
        discard_redo(voyage)
    if previous and voyage.day == played.state.day:
        step.day_log_id = previous.day_log_id
    else:
        step.day_log = DayLog.objects.create(voyage=voyage, day=played.state.day)
    step.save()
    EventRow.objects.bulk_create(step.event_rows(played.events))
    chart_places(voyage, played.events)
    set_head(voyage, step)


def require_not_final(voyage: Voyage) -> None:
    if not voyage.ended:
        return
    # Setting out takes the same lock.
    ship = Ship.objects.select_for_update().get(pk=voyage.ship_id)
    if queries.is_final(voyage):
        raise Refusal(
            f"{ship.name} has sailed again, so this voyage can no longer be undone or added to. "
            "Undoing her next departure reopens it."
        )


def discard_redo(voyage: Voyage) -> None:
    voyage.undone_pauses = []
    undone = voyage.steps.filter(number__gt=voyage.last_step.number)
    if undone.exists():
        undone.delete()
        voyage.days.filter(day__gt=voyage.day).delete()


def set_head(voyage: Voyage, step: Step) -> None:
    undoing = voyage.head is not None and step.number < voyage.head.number
    before = voyage.head.state if voyage.head else None
    state = step.state
    voyage.head, bound_for = step, state.route.destination
    if before is None:
        voyage.destination = bound_for
    elif bound_for != before.route.destination:
        voyage.destination = GmLogbook(voyage).place_names.name(bound_for)
    voyage.day, voyage.status, voyage.ended = state.day, state.status, state.ended
    if before is None or _rows(before) != _rows(state):
        # A correction may have written to her rows already, but a day finds them as it left them.
        sailed = before if before and before.day < state.day else None
        store_ship(voyage, undoing=undoing, since=sailed)


def store_ship(
    voyage: Voyage,
    waiting: Sequence[Correct] = (),
    *,
    undoing: bool = False,
    since: State | None = None,
) -> None:
    """Her rows follow the head, and any corrections that have joined a `waiting` step."""
    state = voyage.last_step.state.copy()
    for correction in waiting:
        corrections.apply(state, correction)
    voyage.ship_revision = store_sheet(
        ship=voyage.ship,
        sheet=state.sheet,
        at_sea=not state.ended,
        fate=state.fate,
        room=state.room,
        undoing=undoing,
        stored=(voyage.ship_revision, since.sheet) if since else None,
    )


def rewrite_state(step: Step, state: State) -> None:
    """Saves the step with another state. All its parts share one format, so it upgrades them."""
    if step.format != stored.FORMAT:
        for row in step.events.all():
            event = stored.event_from_row(row.kind, row.figures, step.format)
            step.events.filter(pk=row.pk).update(kind=event.kind, figures=event.figures)
        step.command = stored.COMMAND.upgraded(step.command, step.format)
        step.inputs = stored.INPUTS.upgraded(step.inputs, step.format)
        step.rolls = stored.ROLLS.upgraded(step.rolls, step.format)
        step.format = stored.FORMAT
    step.hold_state(state)
    step.save()


def log_earlier_edits(voyage: Voyage) -> None:
    """Makes a step of whatever was changed in harbour before such edits were steps."""
    if not voyage.ended:
        return
    ship = Ship.objects.select_for_update().get(pk=voyage.ship_id)
    if edits := queries.unlogged_edits(voyage, ship):
        head = voyage.last_step
        played = play(head.pack, head.state, edits, voyage.dice(voyage.day))
        # Her rows are right already, and a form that was opened on them must not go stale.
        commit(voyage, edits, played, rules_id=head.rules_id)
        Ship.objects.filter(pk=ship.pk).update(revision=ship.revision)
        voyage.ship_revision = voyage.ship.revision = ship.revision


def _rows(state: State) -> tuple[object, ...]:
    return state.sheet, state.ended, state.fate, state.room
