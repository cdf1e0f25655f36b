"""Reads that the bridge and its forms need."""

from dataclasses import dataclass
from functools import cached_property

from django.db import connection

from hazards.engine.commands import ChosenWind, Day
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import choices, weather
from hazards.engine.state import State, Wind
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

    @property
    def is_free(self) -> bool:
        """Nothing has to be settled before the next order."""
        return not (self.pending or self.state.awaits_word)

    @cached_property
    def planned_wind(self) -> ChosenWind | None:
        """The wind of the GM's plans for the coming day."""
        today, orders = self.voyage.day, Day()
        for plan in self.voyage.plans.exclude(applied_on__lte=today).filter(day__lte=today + 1):
            orders = choices.with_plan(self.pack, self.state, orders, plan.orders) or orders
        return orders.wind

    @cached_property
    def dawn_wind(self) -> Wind | None:
        """As the GM knows it, with any plan."""
        if self.state.ended or not self.is_free or not self.state.options.finds_wind:
            return None
        dice = self.voyage.dice(self.voyage.day + 1)
        return weather.at_dawn(self.pack, self.state, dice, self.planned_wind)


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
