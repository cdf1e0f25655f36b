"""Notes, players' entries, and revealing secrets."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from common.refusals import Refusal, Stale
from ships.models import Officer
from voyages import limits
from voyages.log.gm import GmLogbook
from voyages.models import Note, Voyage
from voyages.queries import pending_step
from voyages.services.lock import locked


def write_notes(*, voyage: Voyage, day: int, texts: dict[str, tuple[str, str]]) -> None:
    """`texts` gives, for each kind of note, the text that the GM started from and the new one."""
    with locked(voyage, None, moves=False):
        for kind, (was, text) in texts.items():
            note = voyage.notes.filter(day=day, kind=kind).first()
            present = note.text if note else ""
            if text in (was, present):
                continue
            if was != present:
                raise Stale(f"Somebody has changed this note meanwhile. It now reads: {present}")
            # A new row, so that words added to a revealed note are secret again.
            if note:
                note.delete()
            if text:
                _add(voyage, day=day, kind=kind, text=text)


def add_to_note(*, voyage: Voyage, day: int | None, kind: str, text: str) -> None:
    """As a new paragraph. With no `day`, it is today's."""
    with locked(voyage, None, moves=False) as voyage:
        day = voyage.day if day is None else day
        if day > voyage.day:
            raise Refusal(f"She has not reached day {day}.")
        was = "".join(voyage.notes.filter(day=day, kind=kind).values_list("text", flat=True))
        if len(whole := f"{was}\n\n{text}".strip()) > limits.NOTE_LENGTH:
            raise Refusal(f"A day’s note can be at most {limits.NOTE_LENGTH:,} characters long.")
        write_notes(voyage=voyage, day=day, texts={kind: (was, whole)})


def write_entry(*, voyage: Voyage, officer: Officer, text: str) -> None:
    with locked(voyage, None, moves=False) as voyage:
        if officer.ship_id != voyage.ship_id or not officer.aboard:
            raise Refusal(f"{officer.name} is not aboard, and cannot write in her log.")
        if officer.state == Officer.State.DEAD:
            raise Refusal(f"{officer.name} is dead, and can sign nothing.")
        lately = timezone.now() - timedelta(minutes=1)
        recent = voyage.notes.filter(author_key=officer.key, written_at__gt=lately)
        if recent.count() >= limits.ENTRIES_A_MINUTE:
            raise Refusal(f"You can write {limits.ENTRIES_A_MINUTE} entries a minute. Wait a bit.")
        pending = pending_step(voyage)
        day = pending.played.state.day if pending and pending.shown else voyage.day
        signed = {"author": officer.name, "author_key": officer.key}
        _add(voyage, day=day, kind=Note.Kind.ENTRY, text=text, **signed)


def strike_entry(*, voyage: Voyage, note_id: int) -> None:
    with locked(voyage, None, moves=False):
        voyage.notes.filter(pk=note_id, kind=Note.Kind.ENTRY).delete()


def withdraw_entry(*, voyage: Voyage, officer: Officer, note_id: int) -> None:
    if own_entries(voyage, officer).filter(pk=note_id).exists():
        strike_entry(voyage=voyage, note_id=note_id)


def own_entries(voyage: Voyage, officer: Officer) -> QuerySet[Note]:
    return voyage.notes.filter(kind=Note.Kind.ENTRY, author_key=officer.key).order_by("-pk")


def reveal(*, voyage: Voyage, day: int, secret: str, shown: bool = True) -> None:
    """`secret` is the handle that the GM's logbook gave it."""
    with locked(voyage, None, moves=False) as voyage:
        found = GmLogbook(voyage).secret(day, secret)
        if found is None:
            raise Stale("That secret is no longer in the log.")
        if found.revealed == shown:
            return
        kind, _, key = secret.partition("-")
        if kind == "note":
            voyage.notes.filter(pk=key).update(revealed=shown)
        elif kind == "plan":
            voyage.plans.filter(pk=key).update(revealed=shown)
        elif shown:
            voyage.reveals.create(day=day, digest=key)
        else:
            voyage.reveals.filter(day=day, digest=key).delete()


def _add(voyage: Voyage, **note: object) -> None:
    if voyage.notes.count() >= limits.NOTES:
        raise Refusal(f"A voyage can hold at most {limits.NOTES:,} notes and entries.")
    voyage.notes.create(**note)
