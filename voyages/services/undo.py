"""Undo and Redo move the voyage between stored steps."""

from common.refusals import Refusal
from ships.models import Ship
from voyages import stored
from voyages.models import PendingStep, Step, Voyage
from voyages.queries import pending_step
from voyages.services.history import set_head
from voyages.services.lock import locked
from voyages.services.pending import discard_pending, play_step, replay, stops_at
from voyages.services.placings import exchange_placings


def undo(*, voyage: Voyage, revision: int, whole_stretch: bool = True) -> None:
    """Backs out of a waiting step, or reopens one that paused, or else takes the last one back."""
    with locked(voyage, revision) as voyage:
        _require_ship_unchanged(voyage)
        head = voyage.last_step
        if pending := pending_step(voyage):
            if whole_stretch:
                _back_out(voyage, pending)
            else:
                discard_pending(voyage, pending)
        elif head.number == 0:
            raise Refusal("There is nothing to undo: she has only just set out.")
        elif head.slate:
            _go_back_before(voyage, head.number)
            _reopen(voyage, head)
        else:
            _go_back_before(voyage, head.stretch if whole_stretch else head.number)


def redo(*, voyage: Voyage, revision: int) -> None:
    with locked(voyage, revision) as voyage:
        _require_ship_unchanged(voyage)
        ahead = voyage.steps.filter(number__gt=voyage.last_step.number).order_by("number")
        first = ahead.first()
        if first is None:
            raise Refusal("There is nothing to redo.")
        if pending := pending_step(voyage):
            discard_pending(voyage, pending)
        stretch = ahead.filter(stretch=first.stretch)
        exchange_placings(voyage, stretch, undoing=False)
        stretch.update(undone=False)
        set_head(voyage, stretch.last() or first)


def _back_out(voyage: Voyage, pending: PendingStep) -> None:
    """A mistyped incident must not cost the whole fire, so a change at this call goes first."""
    slate = pending.whole_slate()
    if changes := slate.changes.get(pending.call.id):
        changes.pop()
        replay(voyage, pending, slate)
        return
    discard_pending(voyage, pending)
    if pending.stretch <= voyage.last_step.number:
        _go_back_before(voyage, pending.stretch)


def _go_back_before(voyage: Voyage, number: int) -> None:
    steps = voyage.steps.filter(number__gte=number, undone=False)
    exchange_placings(voyage, steps, undoing=True)
    steps.update(undone=True)
    set_head(voyage, voyage.steps.get(number=number - 1))


def _reopen(voyage: Voyage, step: Step) -> None:
    command, slate = (
        stored.COMMAND.load(step.command, step.format),
        stored.SLATE.load(step.slate, step.format),
    )
    call_id = slate.reopen()
    if slate.changes.get(call_id) and not stops_at(voyage, command, slate, call_id):
        # The last thing that the GM did was the incident that ended the step.
        slate.changes[call_id].pop()
    play_step(voyage, command, slate, step.stretch)


def _require_ship_unchanged(voyage: Voyage) -> None:
    if not voyage.ended:
        return
    ship = Ship.objects.select_for_update().get(pk=voyage.ship_id)
    if ship.revision != voyage.ship_revision:
        raise Refusal(
            f"{ship.name} has been changed in harbour or has sailed again, "
            "so this voyage can no longer be undone."
        )
