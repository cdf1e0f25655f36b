"""Playing a step as far as the table has answered: it either commits or waits."""

import hashlib
import json
from dataclasses import asdict, replace

from pydantic_core import to_jsonable_python

from campaigns.models import Campaign
from charts.models import LandVersion
from hazards.engine.commands import AnchorDay, Command, Correct, Day
from hazards.engine.events import KINDS
from hazards.engine.pauses import Inputs, Pause
from hazards.engine.play import Played, play
from ships.queries import loyalties
from voyages import stored
from voyages.log.players import PlayersLogbook
from voyages.log.types import UnderWay
from voyages.models import AnswerRow, PendingStep, Voyage
from voyages.queries import pending_step
from voyages.services.history import commit, require_not_final, store_ship


def _play(voyage: Voyage, command: Command, inputs: Inputs) -> Played:
    head = voyage.last_step
    dice = voyage.dice(voyage.day + isinstance(command, Day | AnchorDay))
    return play(head.pack, head.state, command, dice, inputs, lands=LandVersion.land)


def stops_at(voyage: Voyage, command: Command, inputs: Inputs, call_id: str) -> bool:
    """It does not where an incident has stopped the day, or has done away with that roll."""
    call = _play(voyage, command, inputs).call
    return call is not None and call.id == call_id


def new_inputs(voyage: Voyage, command: Command, pause: Pause) -> Inputs:
    """With what the engine needs that is no part of the state."""
    inputs = Inputs(pause=pause, loyalty=loyalties(voyage.ship))
    running = [each.kind for each in voyage.last_step.state.hazards]
    if running and isinstance(command, Day):
        days = voyage.steps.filter(undone=False, command__do=command.do).order_by("number")
        if (last := days.values_list("inputs", "format").last()) and last[0]:
            inputs.answers = stored.INPUTS.load(*last).lasting(running)
    return inputs


def play_step(
    voyage: Voyage, command: Command, inputs: Inputs, batch: int, pending: PendingStep | None = None
) -> Played:
    head, played = voyage.last_step, _play(voyage, command, inputs)
    if played.call is None:
        if pending:
            discard_pending(voyage, pending)
        said = inputs if inputs.settled else None
        commit(voyage, command, played, rules_id=head.rules_id, batch=batch, inputs=said)
        return played
    require_not_final(voyage)
    corrected = _corrections(pending) if pending else []
    if pending is None:
        pending = PendingStep(voyage=voyage, batch=batch)
    pending.format, pending.command = stored.FORMAT, stored.COMMAND.dump(command)
    pending.inputs = stored.INPUTS.dump(replace(inputs, answers={}))
    pending.played, pending.so_far = played, stored.PLAYED.dump(played)
    pending.save()
    # What players see of it must be digested as it is stored, where a 3 may have become 3.0.
    voyage.forget("pending")
    _keep_answers(pending, inputs)
    if (corrections := _corrections(pending)) != corrected:
        store_ship(voyage, corrections, undoing=len(corrections) < len(corrected))
    return played


def discard_pending(voyage: Voyage, pending: PendingStep) -> None:
    if _corrections(pending):
        store_ship(voyage, undoing=True)
    pending.delete()
    voyage.forget("pending")


def _corrections(pending: PendingStep) -> list[Correct]:
    """Those that have joined it, in the order in which they were made."""
    inputs = stored.INPUTS.load(pending.inputs, pending.format)
    calls = dict.fromkeys([*inputs.settled, *inputs.changes])
    changes = (change for call in calls for change in inputs.changes.get(call, []))
    return [change for change in changes if isinstance(change, Correct)]


def update_what_players_see(voyage: Voyage) -> bool:
    """Stores a digest of the players' view of a waiting step, so that only a change wakes them.

    Says whether it changed.
    """
    if (pending := pending_step(voyage)) is None:
        return False
    seen = PlayersLogbook(voyage).under_way(pending)
    shown = _digest(seen) if seen else ""
    if shown == pending.shown:
        return False
    pending.shown = shown
    pending.save(update_fields=["shown"])
    if pending.ticket is None:
        pending.ticket = Campaign.objects.get(pk=voyage.ship.campaign_id).player_changes
        pending.save(update_fields=["ticket"])
    return True


def _digest(seen: UnderWay) -> str:
    day = seen.so_far
    events = [stored.EVENT.dump(event) for event in day.events]
    # Notes and entries raise the counter as they are written, and must not do so again later.
    revealed = [each for each in day.writings if each.kind in KINDS]
    view = to_jsonable_python([events, day.rolls, revealed, seen.condition, seen.call])
    return hashlib.sha256(json.dumps(view, sort_keys=True).encode()).hexdigest()


def _keep_answers(pending: PendingStep, inputs: Inputs) -> None:
    kept = {row.key: row.as_value() for row in pending.answers.all()}
    outdated = [key for key, answer in kept.items() if inputs.answers.get(key) != answer]
    if outdated:
        pending.answers.filter(key__in=outdated).delete()
    AnswerRow.objects.bulk_create(
        AnswerRow(pending=pending, key=key, **asdict(answer))
        for key, answer in inputs.answers.items()
        if kept.get(key) != answer
    )
