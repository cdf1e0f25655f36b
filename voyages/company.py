"""Who sails with whom, and which ships are within a boat's pull."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from charts.frames import Frame
from common.names import name_key
from hazards.engine import in_company
from hazards.engine.route import Spot
from voyages.models import CompanyMember, CompanyStep, PendingStep, Placing, Voyage
from voyages.queries import is_final, last_order


@dataclass(frozen=True)
class ShipsInCompany:
    flagship: Voyage
    consorts: list[Voyage]

    @property
    def ships(self) -> list[Voyage]:
        return [self.flagship, *self.consorts]


def lock_group(*ids: int) -> QuerySet[Voyage]:
    """Those voyages and all that have dealt with them, in the order in which they are locked."""
    keys = CompanyMember.objects.filter(voyage__in=ids).values("lock_group")
    mates = CompanyMember.objects.filter(lock_group__in=keys).values("voyage")
    return Voyage.objects.filter(Q(pk__in=ids) | Q(pk__in=mates)).order_by("pk")


def is_played(voyage: Voyage) -> bool:
    """Under way, or still lying in the harbour that she arrived at."""
    if not voyage.ended:
        return True
    put_away = voyage.archived_at or voyage.ship.archived_at
    return voyage.status == "arrived" and not put_away and not is_final(voyage)


def still_in_company(key: str, voyages: Iterable[Voyage]) -> list[Voyage]:
    """Leaves out any ship whose voyage is over."""
    return [
        each
        for each in voyages
        if (company := each.last_step.state.company) and company.key == key and is_played(each)
    ]


def company_among(voyage: Voyage, others: Iterable[Voyage]) -> ShipsInCompany | None:
    if (own := voyage.last_step.state.company) is None:
        return None
    ships = still_in_company(own.key, (voyage if each == voyage else each for each in others))
    flagship = next((each for each in ships if not each.last_step.state.is_consort), None)
    if flagship is None or voyage not in ships or len(ships) == 1:
        return None
    return ShipsInCompany(flagship, [each for each in ships if each != flagship])


def company_of(voyage: Voyage) -> ShipsInCompany | None:
    if voyage.last_step.state.company is None:
        return None
    return company_among(voyage, lock_group(voyage.pk).select_related("ship__campaign", "head"))


def at_a_check(voyages: Iterable[Voyage]) -> set[int]:
    return set(PendingStep.objects.filter(voyage__in=voyages).values_list("voyage", flat=True))


def pausing(voyages: Iterable[Voyage]) -> set[int]:
    asked = CompanyMember.objects.filter(voyage__in=voyages, pauses=True)
    return set(asked.values_list("voyage", flat=True))


def hold_up(company: ShipsInCompany) -> tuple[Voyage, str] | None:
    """The first ship that the company is waiting for, and what she is doing."""
    checking = at_a_check(company.ships)
    for each in company.ships:
        if each.pk in checking:
            return each, "has a roll to finish"
        if trouble := in_company.trouble(each.last_step.state):
            return each, trouble
    return None


def others_in_play(voyage: Voyage) -> QuerySet[Voyage]:
    """The campaign's other ships that are under way, or in the harbour that they arrived at."""
    later = Voyage.objects.filter(ship=OuterRef("ship"), pk__gt=OuterRef("pk"))
    return (
        Voyage.objects.filter(ship__campaign=voyage.ship.campaign_id)
        .filter(Q(ended=False) | Q(~Exists(later), status="arrived"))
        .filter(archived_at=None, ship__archived_at=None)
        .exclude(ship=voyage.ship_id)
    )


def has_others_in_play(voyage: Voyage) -> bool:
    return others_in_play(voyage).exists()


def at_hand(voyage: Voyage) -> list[Voyage]:
    others = others_in_play(voyage).select_related("ship__campaign", "head")
    frames = _frames(voyage, *others)
    return [each for each in others if in_one_place(voyage, each, frames)]


def rescuers(lost: Voyage) -> list[Voyage]:
    """The ships near enough to a wreck to take off anybody who is left."""
    state = lost.last_step.state
    aboard = state.crew.hands or not all(each.is_gone for each in state.crew.officers)
    if state.fate != "wrecked" or not aboard or is_final(lost):
        return []
    others = others_in_play(lost).select_related("ship__campaign", "head")
    frames = _frames(lost, *others)
    return [each for each in others if _can_reach(lost, each, frames)]


def _can_reach(wreck: Voyage, other: Voyage, frames: dict[int, Frame]) -> bool:
    """Her old company may have sailed away, and a boat can put out from a harbour."""
    if port_of(wreck) and port_of(other):
        return name_key(port_of(wreck)) == name_key(port_of(other))
    if (gap := way_to(wreck, other, frames)) is None:
        return in_one_place(wreck, other, frames)
    return math.hypot(*gap) <= wreck.last_step.pack.places.range


def in_one_place(one: Voyage, other: Voyage, frames: dict[int, Frame] | None = None) -> bool:
    """At sea with no map in common nothing says where they are, so the GM judges."""
    ours, theirs = one.last_step.state.company, other.last_step.state.company
    if ours and theirs and ours.key == theirs.key:
        return True
    if port_of(one) or port_of(other):
        return name_key(port_of(one)) == name_key(port_of(other))
    gap = way_to(one, other, frames)
    return gap is None or math.hypot(*gap) <= one.last_step.pack.places.range


def port_of(voyage: Voyage) -> str:
    state = voyage.last_step.state
    return state.route.last_place if in_company.lying(state) in ("in_port", "arrived") else ""


def way_to(goal: Voyage, start: Voyage, frames: dict[int, Frame] | None = None) -> Spot | None:
    """Miles east and north, where both ships are on one map."""
    frames = frames or _frames(goal, start)
    frame, other, here = frames[start.pk], frames[goal.pk], start.last_step
    if frame.map != other.map:
        return None
    east, north = frame.miles(*other.pixels(*goal.spot))
    return east - here.x, north - here.y


def _frames(*voyages: Voyage) -> dict[int, Frame]:
    placings = Placing.objects.filter(voyage__in=voyages).select_related("map")
    return {each.voyage_id: each.frame for each in placings}


def date_of(voyage: Voyage) -> int | None:
    return None if voyage.start_date is None else voyage.start_date + voyage.day


def deleted_by_undo(voyage: Voyage) -> list[str]:
    """In words, the ships and voyages that her last order made."""
    if voyage.last_step.state.company is None:
        return []
    key = CompanyStep.objects.filter(step=last_order(voyage)).values("order_key")
    rows = CompanyStep.objects.filter(order_key__in=key, step__voyage__in=lock_group(voyage.pk))
    made = rows.exclude(founded="").order_by("pk")
    return [
        ship if founded == CompanyStep.Founding.SHIP else f"this voyage of {ship}"
        for ship, founded in dict(made.values_list("step__voyage__ship__name", "founded")).items()
    ]
