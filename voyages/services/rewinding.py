"""Moving one voyage back and forth between her stored steps."""

from django.db.models import QuerySet

from common.refusals import Refusal
from ships.models import Ship
from voyages import queries, stored
from voyages.models import PendingStep, Step, Voyage
from voyages.queries import pending_step
from voyages.services import charting
from voyages.services.bonuses import move_edits_before
from voyages.services.consorts import play_in_company, replay
from voyages.services.history import require_not_final, set_head
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.pending import discard_pending, stops_at
from voyages.services.placings import exchange_placings


def go_back(held: LockedVoyages, pending: PendingStep | None, *, whole_batch: bool) -> None:
    """Backs out of a waiting step, or reopens one that paused, or else takes the last one back."""
    if pending is None:
        _take_back(held, whole_batch)
        return
    _keep_for_redo(held.own, pending)
    if whole_batch:
        _back_out(held, pending)
    else:
        discard_pending(held.own, pending)


def go_forward(held: LockedVoyages) -> None:
    voyage = held.own
    ahead = voyage.steps.filter(number__gt=voyage.last_step.number).order_by("number")
    first = ahead.first()
    if first is None:
        restore_pause(held, voyage)
        return
    bring_back(voyage, ahead.filter(batch=first.batch))
    pauses = voyage.undone_pauses
    if pauses and pauses[-1]["same_click"] and not ahead.filter(undone=True).exists():
        restore_pause(held, voyage)


def take_back_from(voyage: Voyage, number: int) -> None:
    """Takes back that step and all after it, with any that is waiting, and reopens nothing."""
    if pending := pending_step(voyage):
        _keep_for_redo(voyage, pending)
        discard_pending(voyage, pending)
    if number <= voyage.last_step.number:
        _go_back_past_edits(voyage, number, queries.last_order(voyage))


def _take_back(held: LockedVoyages, whole_batch: bool) -> None:
    voyage = held.own
    step = queries.last_order(voyage)
    if step.number == 0:
        raise Refusal("There is nothing to undo: she has only just set out.")
    first = step.batch if whole_batch and not step.inputs else step.number
    head = _go_back_past_edits(voyage, first, step)
    if head.inputs:
        _reopen(held, voyage, head)


def _go_back_past_edits(voyage: Voyage, first: int, last_order: Step) -> Step:
    """Players' edits stand. Gives the newest step that was taken back."""
    if edits := voyage.last_step.number - last_order.number:
        move_edits_before(voyage, first, after=last_order)
    head = voyage.last_step
    _go_back_before(voyage, first + edits)
    return head


def bring_back(voyage: Voyage, steps: QuerySet[Step]) -> None:
    """They are the next of her undone steps."""
    if pending := pending_step(voyage):
        discard_pending(voyage, pending)
    exchange_placings(voyage, steps, undoing=False)
    charting.follow_steps(voyage, steps, undoing=False)
    steps.update(undone=False)
    set_head(voyage, steps.latest("number"))


def _keep_for_redo(voyage: Voyage, pending: PendingStep) -> None:
    """A step that Undo reopened needs no copy, because Redo brings back the step itself."""
    if not voyage.steps.filter(number=voyage.last_step.number + 1).exists():
        same_click = pending.batch <= voyage.last_step.number
        kept = stored.pause(pending.order, pending.whole_inputs(), same_click=same_click)
        voyage.undone_pauses.append(kept)


def restore_pause(held: LockedVoyages, voyage: Voyage) -> None:
    if not voyage.undone_pauses:
        raise Refusal("There is nothing to redo.")
    kept, head = voyage.undone_pauses.pop(), voyage.last_step
    command = stored.COMMAND.load(kept["command"], kept["format"])
    inputs = stored.INPUTS.load(kept["slate"], kept["format"])
    if pending := pending_step(voyage):
        # Somebody may have rolled since the Undo.
        inputs.answers |= pending.whole_inputs().answers
    batch = head.batch if kept["same_click"] and head.number else head.number + 1
    play_in_company(held, voyage, command, inputs, batch, pending)


def _back_out(held: LockedVoyages, pending: PendingStep) -> None:
    """A mistyped incident must not cost the whole fire, so a change at this call goes first."""
    voyage, inputs = held.own, pending.whole_inputs()
    if changes := inputs.changes.get(pending.call.id):
        changes.pop()
        replay(held, pending, inputs)
        return
    discard_pending(voyage, pending)
    if pending.batch <= voyage.last_step.number:
        _go_back_before(voyage, pending.batch)


def _go_back_before(voyage: Voyage, number: int) -> None:
    steps = voyage.steps.filter(number__gte=number, undone=False)
    exchange_placings(voyage, steps, undoing=True)
    charting.follow_steps(voyage, steps, undoing=True)
    steps.update(undone=True)
    set_head(voyage, voyage.steps.get(number=number - 1))


def _reopen(held: LockedVoyages, voyage: Voyage, step: Step) -> None:
    command, inputs = (
        stored.COMMAND.load(step.command, step.format),
        stored.INPUTS.load(step.inputs, step.format),
    )
    call_id = inputs.reopen()
    if inputs.changes.get(call_id) and not stops_at(voyage, command, inputs, call_id):
        # The last thing that the GM did was the incident that ended the step.
        inputs.changes[call_id].pop()
    play_in_company(held, voyage, command, inputs, step.batch)


def require_open(voyage: Voyage) -> None:
    require_not_final(voyage)
    if voyage.ended and Ship.objects.filter(pk=voyage.ship_id).exclude(archived_at=None).exists():
        raise Refusal(f"{voyage.ship.name} is in the archive. Bring her back first.")
