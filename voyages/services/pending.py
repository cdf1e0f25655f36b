"""Playing a step as far as the table has answered: it either commits or waits."""

import hashlib
from dataclasses import asdict, replace

from campaigns.models import Campaign
from campaigns.services import tell_players
from hazards.engine.commands import Command, Day
from hazards.engine.pauses import Slate
from hazards.engine.play import Played, play
from voyages import stored
from voyages.log.book import SECRET_EVENTS
from voyages.log.players import PlayersLogbook
from voyages.models import Answer, PendingStep, Voyage
from voyages.services.history import commit, discard_redo


def _play(voyage: Voyage, command: Command, slate: Slate) -> Played:
    head = voyage.last_step
    dice = voyage.dice(voyage.day + isinstance(command, Day))
    return play(head.pack, head.state, command, dice, slate)


def stops_at(voyage: Voyage, command: Command, slate: Slate, call_id: str) -> bool:
    """It does not where an incident has stopped the day, or has done away with that roll."""
    call = _play(voyage, command, slate).call
    return call is not None and call.id == call_id


def play_step(
    voyage: Voyage, command: Command, slate: Slate, stretch: int, pending: PendingStep | None = None
) -> Played:
    head, played = voyage.last_step, _play(voyage, command, slate)
    if played.call is None:
        if pending:
            pending.delete()
        said = slate if slate.settled else None
        commit(voyage, command, played, rules_id=head.rules_id, stretch=stretch, slate=said)
        return played
    if pending is None:
        pending = PendingStep(voyage=voyage, stretch=stretch, command=stored.COMMAND.dump(command))
    pending.slate = stored.SLATE.dump(replace(slate, answers={}))
    pending.played, pending.so_far = played, stored.PLAYED.dump(played)
    pending.save()
    _keep_answers(pending, slate)
    update_players_digest(voyage, pending)
    return played


def replay(voyage: Voyage, pending: PendingStep, slate: Slate) -> Played:
    return play_step(voyage, pending.order, slate, pending.stretch, pending)


def replay_and_discard_redo(voyage: Voyage, pending: PendingStep, slate: Slate) -> Played:
    """Once a reopened step is played further, Redo must not throw that play away."""
    discard_redo(voyage)
    return replay(voyage, pending, slate)


def discard_pending(voyage: Voyage, pending: PendingStep) -> None:
    pending.delete()
    if pending.shown:
        tell_players(campaign_id=voyage.ship.campaign_id)


def update_players_digest(voyage: Voyage, pending: PendingStep) -> None:
    """Raises the players' counter only if what they can see of the step has changed."""
    if seen := PlayersLogbook(voyage).under_way(pending):
        # Notes and entries raise the counter as they are written, and must not do so again later.
        seen.so_far.writings = [each for each in seen.so_far.writings if each.kind in SECRET_EVENTS]
    shown = hashlib.sha256(repr(seen).encode()).hexdigest() if seen else ""
    if shown == pending.shown:
        return
    campaign_id = voyage.ship.campaign_id
    tell_players(campaign_id=campaign_id)
    pending.shown = shown
    if pending.ticket is None:
        pending.ticket = Campaign.objects.get(pk=campaign_id).player_changes
    pending.save(update_fields=["shown", "ticket"])


def _keep_answers(pending: PendingStep, slate: Slate) -> None:
    kept = {row.key: row.as_value() for row in pending.answers.all()}
    outdated = [key for key, answer in kept.items() if slate.answers.get(key) != answer]
    if outdated:
        pending.answers.filter(key__in=outdated).delete()
    Answer.objects.bulk_create(
        Answer(pending=pending, key=key, **asdict(answer))
        for key, answer in slate.answers.items()
        if kept.get(key) != answer
    )
