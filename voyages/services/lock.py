from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.visibility import one_change, raise_counter
from common.refusals import Refusal, Stale
from voyages.company import at_a_check
from voyages.models import Step, Voyage
from voyages.models.voyage import new_secret
from voyages.services import sharing
from voyages.services.following import mark_played
from voyages.services.history import log_earlier_edits
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.pending import update_what_players_see
from voyages.services.secret_steps import moved_unseen

MOVED_ON = "The voyage had moved on, so nothing was changed. This is how it stands."


@contextmanager
def locked(voyage: Voyage, revision: int | None, *, moves: bool = True) -> Iterator[Voyage]:
    """For a write that plays no step, and so needs only her own row."""
    with locked_together(voyage, revision, moves=moves) as held:
        yield held.own


@contextmanager
def locked_together(
    voyage: Voyage, revision: int | None, *, moves: bool = True, even_archived: bool = False
) -> Iterator[LockedVoyages]:
    """Yields her and all that have dealt with her, freshly read, and saves them in one transaction.

    `revision` is the one that the person saw. Answers and notes pass `moves=False`, so that
    people who write at the same moment do not make each other stale. The caller's own instance
    is brought up to date on success, and left as it was on a refusal.
    """
    with one_change():
        held = LockedVoyages(voyage)
        present, settings = held.own, sharing.settings_of(held.own)
        if revision is not None and revision != present.revision:
            raise Stale(MOVED_ON)
        if present.archived_at and not even_archived:
            raise Refusal("This voyage is in the archive. Bring it back first.")
        present.ship = voyage.ship
        if present.head_id == voyage.head_id:
            present.head = voyage.head
        present.reuse_reads_of(voyage)
        if moves:
            log_earlier_edits(present)
        before = present.last_step
        yield held
        present.revision += moves
        present.etag = new_secret()
        in_play = _save(present, before) and _was_played(present, before)
        in_play |= update_what_players_see(present)
        if held.others:
            sharing.share(held, settings)
            _save_the_others(held)
        if in_play:
            mark_played(held.leader)
    _bring_up_to_date(voyage, present)


def _bring_up_to_date(voyage: Voyage, present: Voyage) -> None:
    for field in Voyage._meta.concrete_fields:
        setattr(voyage, field.attname, getattr(present, field.attname))
    # Only the database knows it. Deferred, it is read if wanted, and an outer lock won't save it.
    del voyage.last_played
    voyage.ship, voyage.head = present.ship, present.head
    voyage.reuse_reads_of(present)


def _save(voyage: Voyage, before: Step) -> bool:
    """Says whether players can see that her head has moved from `before`."""
    if seen := voyage.head != before and not moved_unseen(voyage, before):
        raise_counter(campaign_id=voyage.ship.campaign_id)
    voyage.save()
    return seen


def _save_the_others(held: LockedVoyages) -> None:
    checking = at_a_check(held.others)
    for voyage in held.others:
        # Every bridge shows the other ships, so each is redrawn.
        voyage.etag = new_secret()
        if voyage.pk not in held.moved:
            voyage.save(update_fields=["etag"])
            continue
        voyage.revision += 1
        _save(voyage, held.heads[voyage.pk])
        if voyage.pk in checking:
            update_what_players_see(voyage)


def _was_played(voyage: Voyage, before: Step) -> bool:
    """A correction, or taking one back, is not play."""
    newer = max(before, voyage.last_step, key=lambda step: step.number)
    moved_on = before.day_log_id != voyage.last_step.day_log_id
    return moved_on or newer.command["do"] != "correct"
