"""Reads that the bridge and its forms need."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, cast

from django.db import connection
from django.db.models import Q

from hazards.engine.commands import ChosenWind, Correct, Day
from hazards.engine.packs import BUILT_IN
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import choices, corrections, weather
from hazards.engine.state import State, Wind
from hazards.models import HouseRules
from hazards.queries import chosen_pack
from ships.models import Ship
from ships.queries import sheet
from voyages.log.words import count
from voyages.models import PendingStep, Plan, Step, Voyage

T = TypeVar("T")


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
        return self.pending.played.state if self.pending else self._at_head

    @property
    def is_free(self) -> bool:
        """Nothing has to be settled before the next order."""
        return not (self.pending or self.state.awaits_word)

    @cached_property
    def near_plans(self) -> list[Plan]:
        """Those of today, and those that are due by tomorrow."""
        today = self.voyage.day
        due = Q(day__lte=today + 1) & (Q(applied_on=None) | Q(applied_on__gt=today))
        return list(self.voyage.plans.filter(due | Q(applied_on__in=(today, today + 1))))

    @cached_property
    def planned_wind(self) -> ChosenWind | None:
        """The wind of the GM's plans for the coming day."""
        today, orders = self.voyage.day, Day()
        for plan in self.near_plans:
            if plan.is_due(today):
                orders = choices.with_plan(self.pack, self.state, orders, plan.orders) or orders
        return orders.wind

    @cached_property
    def dawn_wind(self) -> Wind | None:
        """As the GM knows it, with any plan."""
        if self.state.ended or not self.is_free or not self.state.options.finds_wind:
            return None
        if self.state.is_consort:  # Her wind is in the flagship's dice.
            return None
        dice = self.voyage.dice(self.voyage.day + 1)
        return weather.at_dawn(self.pack, self.voyage.at_dawn(self.state), dice, self.planned_wind)

    @cached_property
    def is_final(self) -> bool:
        return is_final(self.voyage)

    @cached_property
    def has_newer_rules(self) -> bool:
        """Her house rules have been edited since she took her copy of them."""
        choice = self.voyage.rules_choice
        if self.state.ended or choice in BUILT_IN:
            return False
        try:
            return chosen_pack(self.voyage.ship.campaign, choice) != self.pack
        except HouseRules.DoesNotExist:
            return False

    def once(self, read: Callable[[Voyage], T]) -> T:
        """For a feature's query that several of its actions depend on."""
        if read not in self._answers:
            self._answers[read] = read(self.voyage)
        return cast(T, self._answers[read])

    @cached_property
    def _answers(self) -> dict[object, object]:
        return {}

    @cached_property
    def _at_head(self) -> State:
        state = self.voyage.last_step.state
        if edits := unlogged_edits(self.voyage, self.voyage.ship):
            state = state.copy()
            corrections.apply(state, edits)
        return state


def situation(voyage: Voyage) -> Situation:
    return Situation(voyage, pending_step(voyage))


def pending_step(voyage: Voyage) -> PendingStep | None:
    return voyage.read_pending()


def can_redo(voyage: Voyage) -> bool:
    ahead = voyage.steps.filter(number=voyage.last_step.number + 1)
    return bool(voyage.undone_pauses) or ahead.exists()


def latest_voyage(ship: Ship) -> Voyage | None:
    return Voyage.objects.filter(ship=ship).order_by("ended", "-pk").first()


def previous_voyage(voyage: Voyage) -> Voyage | None:
    return Voyage.objects.filter(ship=voyage.ship_id, pk__lt=voyage.pk).last()


def is_final(voyage: Voyage) -> bool:
    """Only her next departure makes a voyage final."""
    later = Voyage.objects.filter(Q(pk__gt=voyage.pk) | Q(ended=False), ship=voyage.ship_id)
    return voyage.ended and later.exclude(pk=voyage.pk).exists()


def last_order(voyage: Voyage) -> Step:
    """The newest step that the GM took, which is the one that Undo takes back."""
    step = voyage.last_step
    while step.number and step.is_players_edit:
        step = voyage.steps.get(number=step.number - 1)
    return step


def took_days(voyage: Voyage, last: Step) -> bool:
    """One click took several steps up to `last`, and days passed in them."""
    if last.batch >= last.number:
        return False
    return voyage.steps.filter(number=last.batch - 1, day_log__day__lt=voyage.day).exists()


def reopened_by_undo(voyage: Voyage) -> Voyage | None:
    """Her previous voyage, if all that is left to undo in this one is the departure."""
    if voyage.day or last_order(voyage).number or pending_step(voyage):
        return None
    return previous_voyage(voyage)


def lost_with_departure(voyage: Voyage) -> list[str]:
    """What people have put into a voyage that undoing its departure would delete."""
    counts = {
        "note": voyage.notes.count(),
        "plan": voyage.plans.count(),
        "undone step": voyage.steps.filter(undone=True).count() + len(voyage.undone_pauses),
    }
    return [count(number, noun) for noun, number in counts.items() if number]


def unlogged_edits(voyage: Voyage, ship: Ship) -> Correct | None:
    """How her rows differ from her latest voyage's head. Release 0.1.0 edited them in harbour."""
    if not voyage.ended or voyage.ship_revision == ship.revision:
        return None
    if is_final(voyage) or pending_step(voyage):
        return None
    state = voyage.last_step.state
    edits = Correct(
        before=state.sheet,
        after=sheet(ship),
        recovers=bool(state.fate and not ship.fate),
        reason="Earlier edits in harbour",
    )
    return None if edits.is_empty else edits


def has_etag(voyage_id: int, etag: str) -> bool:
    """Every poll of a bridge asks this, and the ORM would take longer than the query."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT etag FROM voyages_voyage WHERE id = %s", [min(voyage_id, 2**62)])
        return bool(cursor.fetchone() == (etag,))
