"""Reads that the bridge and its forms need."""

from dataclasses import dataclass

from django.db import connection

from hazards.engine.packs.schema import Pack
from hazards.engine.state import State
from voyages.models import PendingStep, Voyage


@dataclass(frozen=True)
class Situation:
    """A voyage as the table sees her: part of the way through a step, if one is waiting."""

    voyage: Voyage
    pending: PendingStep | None

    @property
    def pack(self) -> Pack:
        return self.voyage.last_step.pack

    @property
    def state(self) -> State:
        return self.pending.played.state if self.pending else self.voyage.last_step.state


def situation(voyage: Voyage) -> Situation:
    return Situation(voyage, pending_step(voyage))


def pending_step(voyage: Voyage) -> PendingStep | None:
    return PendingStep.objects.filter(voyage=voyage).first()


def can_redo(voyage: Voyage) -> bool:
    return voyage.steps.filter(number=voyage.last_step.number + 1).exists()


def has_etag(voyage_id: int, etag: str) -> bool:
    """Every open bridge asks this each second, and the ORM would take longer than the query."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT mark FROM voyages_voyage WHERE id = %s", [min(voyage_id, 2**62)])
        return bool(cursor.fetchone() == (etag,))
