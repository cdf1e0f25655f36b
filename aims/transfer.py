"""Aims, counters and the campaign's plans in the GM's export. How each stands is in the steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, with_config

from aims import limits, services
from aims.models import Aim, CampaignPlan, Counter, Stake
from charts.models import Place
from charts.queries import named
from common.words import listed
from hazards.engine.commands import ChosenWind, Day, HazardChoice, Until
from hazards.engine.faults import Fault
from hazards.engine.limits import MILES, STRICT, Count, Gold, Id, Name, Stores, Title
from hazards.engine.others import Task
from hazards.engine.stakes import ClockDay, Move, Pips, Top
from voyages import stored
from voyages.log.words import count
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export

Key = Id | Literal[""]


@dataclass(frozen=True)
class PlaceName:
    """With no `map`, it is on none that the file has."""

    name: Name
    map: Count | None = None


@dataclass(frozen=True, kw_only=True)
class AimCopy:
    key: Id
    title: Name
    secret: bool
    reserved: bool
    place: PlaceName | None
    goods: Title
    tons: Stores
    person: Title
    quarry_key: Key
    quarry_name: Title
    last_day: ClockDay | None
    days_allowed: Until | None
    reward: Gold


@dataclass(frozen=True, kw_only=True)
class CounterCopy:
    key: Id
    name: Name
    secret: bool
    start: Pips
    top: Top
    every: Until | None
    since: ClockDay
    with_prizes: bool


@dataclass(frozen=True, kw_only=True)
class CampaignPlanCopy:
    """It names aims and counters by their keys."""

    key: Id
    day: ClockDay | None
    voyage: Count | None
    mile: Annotated[float, Field(ge=0, le=MILES)] | None
    place: PlaceName | None
    counter: Id | None
    value: Pips
    falling: bool
    aim: Id | None
    outcome: Literal["done", "failed"]
    note: Annotated[str, Field(max_length=limits.NOTE_LENGTH, pattern=r"^[^\x00]*$")]
    hazard: HazardChoice | None
    wind: ChosenWind | None
    encounter: Name | None
    moves: Id | None
    by: Move
    opens: Id | None
    ship_key: Key
    ship_name: Title
    ship_orders: Task | Literal[""]
    ship_goal: PlaceName | None


@with_config(STRICT)
@dataclass
class StakesCopy:
    aims: Annotated[list[AimCopy], Field(max_length=limits.AIMS)] = field(default_factory=list)
    counters: Annotated[list[CounterCopy], Field(max_length=limits.COUNTERS)] = field(
        default_factory=list
    )
    plans: Annotated[list[CampaignPlanCopy], Field(max_length=limits.PLANS)] = field(
        default_factory=list
    )


_DAY_ORDERS = ("hazard", "wind", "encounter")
_NAMED = {"counter": "counters", "moves": "counters", "aim": "aims", "opens": "aims"}


def _columns(source: object, shape: type, *, but: tuple[str, ...] = ()) -> dict[str, Any]:
    return {it.name: getattr(source, it.name) for it in fields(shape) if it.name not in but}


def _write(rows: Rows) -> StakesCopy | None:
    if not rows.campaign.has_stakes:
        return None
    maps = {each.pk: at for at, each in enumerate(rows.maps)}
    voyages = {each.pk: at for at, each in enumerate(rows.voyages)}

    def place(found: Place | None, name: str = "") -> PlaceName | None:
        if found:
            return PlaceName(found.name, maps.get(found.map_id or 0))
        return PlaceName(name) if name else None

    copy = StakesCopy()
    for aim in Aim.objects.filter(campaign=rows.campaign).select_related("place", "officer"):
        columns = _columns(aim, AimCopy)
        columns["place"] = place(aim.place, aim.place_name)
        copy.aims.append(AimCopy(**columns))
    for counter in Counter.objects.filter(campaign=rows.campaign):
        copy.counters.append(CounterCopy(**_columns(counter, CounterCopy)))
    plans = CampaignPlan.objects.filter(campaign=rows.campaign)
    for plan in plans.select_related("place", "ship_goal", *_NAMED):
        if plan.voyage_id and plan.voyage_id not in voyages:
            continue
        columns = _columns(plan, CampaignPlanCopy, but=("voyage", *_DAY_ORDERS))
        columns |= {name: getattr(plan.orders, name) for name in _DAY_ORDERS}
        columns |= {name: columns[name] and columns[name].key for name in _NAMED}
        columns |= {"place": place(plan.place, plan.place_name), "ship_goal": place(plan.ship_goal)}
        copy.plans.append(CampaignPlanCopy(**columns, voyage=voyages.get(plan.voyage_id or 0)))
    return copy if copy != StakesCopy() else None


def _check(copy: StakesCopy, export: Export) -> Iterator[Fault]:
    keys: dict[str, set[str]] = {"aims": set(), "counters": set(), "plans": set()}
    for kind, seen in keys.items():
        for at, each in enumerate(getattr(copy, kind)):
            if each.key in seen:
                yield Fault((kind, at, "key"), "another has this key")
            seen.add(each.key)
            for name in ("place", "ship_goal"):
                if (it := getattr(each, name, None)) and (it.map or 0) >= max(1, len(export.maps)):
                    yield Fault((kind, at, name, "map"), "the file has no such map")
    for at, plan in enumerate(copy.plans):
        for name, kind in _NAMED.items():
            if (key := getattr(plan, name)) and key not in keys[kind]:
                yield Fault(("plans", at, name), f"none of the {kind} has this key")
        if (
            sum(it is not None for it in (plan.day, plan.mile, plan.place, plan.counter, plan.aim))
            != 1
        ):
            yield Fault(("plans", at), "give one of day, mile, place, counter and aim")
        if (plan.mile is None) != (plan.voyage is None) or (plan.voyage or 0) >= max(
            1, len(export.voyages)
        ):
            yield Fault(("plans", at, "voyage"), "a mile needs one of the file’s voyages")
        if bool(plan.ship_key) != bool(plan.ship_orders):
            yield Fault(("plans", at, "ship_orders"), "give both a ship and her orders, or neither")


def _restore(copy: StakesCopy, rows: Rows) -> None:
    """A voyage that joins a campaign leaves alone those that it has already."""
    campaign = rows.campaign
    services.begin_to_follow(campaign)
    places = list(Place.objects.filter(campaign=campaign))

    def place(it: PlaceName | None) -> Place | None:
        if it is None or it.map is None or it.map >= len(rows.maps):
            return None
        return named((each for each in places if each.map_id == rows.maps[it.map].pk), it.name)

    def with_place(it: PlaceName | None) -> dict[str, Any]:
        return {"place": place(it), "place_name": it.name if it else ""}

    def keep(model: type[Stake], key: str, **columns: Any) -> Stake:
        present = model._default_manager.filter(campaign=campaign, key=key).first()
        return present or services.add_row(model(campaign=campaign, key=key, **columns))

    made: dict[str, dict[str, Stake]] = {"aims": {}, "counters": {}}
    for aim in copy.aims:
        columns = _columns(aim, AimCopy, but=("person",)) | with_place(aim.place)
        officer = services.officer_named(campaign.pk, aim.person)
        made["aims"][aim.key] = keep(Aim, officer=officer, person_name=aim.person, **columns)
    for counter in copy.counters:
        made["counters"][counter.key] = keep(Counter, **_columns(counter, CounterCopy))
    for plan in copy.plans:
        columns = _columns(plan, CampaignPlanCopy, but=_DAY_ORDERS) | with_place(plan.place)
        columns |= {name: made[kind].get(columns[name]) for name, kind in _NAMED.items()}
        columns["ship_goal"] = place(plan.ship_goal)
        columns["voyage"] = None if plan.voyage is None else rows.voyages[plan.voyage]
        if (orders := Day(hazard=plan.hazard, wind=plan.wind, encounter=plan.encounter)) != Day():
            columns["command"] = stored.COMMAND.dump(orders)
        keep(CampaignPlan, **columns)


def _describe(copy: StakesCopy) -> str:
    counts = {"aim": len(copy.aims), "counter": len(copy.counters), "plan": len(copy.plans)}
    return listed(count(each, noun) for noun, each in counts.items() if each)


PART = Part(
    shape=TypeAdapter(StakesCopy),
    write=_write,
    check=_check,
    restore=_restore,
    describe=_describe,
)
