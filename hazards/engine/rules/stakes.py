"""What is at stake: the GM's word on an aim or a counter, and what any step means for them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from common.names import name_key
from common.refusals import Refusal
from hazards.engine.cargo import TON_PLACES, Lot, tons_of
from hazards.engine.commands import Command, Day, MoveCounter, SetAim
from hazards.engine.crew import PASSENGER
from hazards.engine.events import Event, all_of
from hazards.engine.events.chase import WithOther
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.land import RoundedBends
from hazards.engine.events.stakes import (
    AimAdvanced,
    AimChanged,
    CounterMoved,
    Delivered,
    PassengerLanded,
    PlanFired,
    PlanNoted,
    Rewarded,
)
from hazards.engine.packs.schema import Pack
from hazards.engine.places import Landmark
from hazards.engine.route import Leg, Spot
from hazards.engine.rules import cargo, wages
from hazards.engine.stakes import AimOutcome, AimState, CounterState, PlanState, Stakes, Uncharted
from hazards.engine.state import State
from hazards.engine.step import LiveStep

# Miles. Routes end on a port itself, so this only forgives a place that was nudged since.
_AT_A_PORT = 1


@dataclass(frozen=True, slots=True)
class Scene:
    """A ship on a day of the campaign's clock, with any others of her company."""

    pack: Pack
    state: State
    today: int
    company: Sequence[State] = ()
    # Where she has been in this step, if she has moved.
    wake: Sequence[Spot] = ()
    waypoints: Sequence[str] = ()

    @property
    def ships(self) -> list[State]:
        return [self.state, *self.company]


@dataclass(frozen=True, slots=True)
class Deeds:
    """What she did in one step."""

    prizes: int = 0
    # The keys of other ships.
    caught: frozenset[str] = frozenset()
    # The plans whose hazard, wind or encounter her day had.
    plans: tuple[str, ...] = ()


def set_aim(step: LiveStep, order: SetAim) -> None:
    state = step.state
    if order.status:
        step.emit(
            AimChanged(
                key=order.key,
                title=order.title,
                secret=order.secret,
                status=order.status,
                turn=order.turn,
                clock_day=order.clock_day,
                days_left=order.days_left,
            )
        )
    for lot in order.lots:
        taken = cargo.unload(state.hold, lot)
        step.emit(
            Delivered(goods=taken.goods, tons=taken.tons, owner=taken.owner, secret=taken.secret)
        )
    if passenger := order.lands and state.crew.officer(order.lands):
        state.crew.officers.remove(passenger)
        step.emit(PassengerLanded(name=passenger.name))
    if reward := round(order.reward, 2):
        if state.options.keeps_purse:
            wages.earn(step, reward)
        purse = state.hold.purse if state.options.keeps_purse else None
        step.emit(Rewarded(title=order.title, amount=reward, purse=purse, secret=order.secret))


def move_counter(step: LiveStep, order: MoveCounter) -> None:
    counter = CounterState(
        key=order.key, name=order.name, top=order.top, value=order.value, secret=order.secret
    )
    step.events += _move(counter, order.by, order.clock_day)


def days_left(aim: AimState, today: int) -> int | None:
    return aim.days_allowed if aim.last_day is None else aim.last_day - today


def is_met(aim: AimState, scene: Scene) -> bool:
    """Whatever the day. One with no terms is for the GM to judge."""
    if not (aim.place or aim.goods or aim.person or aim.quarry):
        return False
    return (
        (not aim.quarry or aim.caught)
        and (not aim.place or is_at(aim.place, scene))
        and (not aim.goods or tons_aboard(aim, scene.ships) >= aim.tons)
        and (not aim.person or _is_aboard(aim.person, scene.ships))
    )


def offer(aim: AimState, scene: Scene) -> Literal["done", "failed"] | None:
    """What the GM is asked to say of it."""
    if aim.status != "open":
        return None
    left = days_left(aim, scene.today)
    if left is not None and left < 0:
        return "failed"
    passed_today = aim.met_on == scene.today and _is_seen_in_passing(aim.place)
    if passed_today or is_met(aim, scene):
        return "done"
    return "failed" if left == 0 else None


def ends_at(pack: Pack, leg: Leg, place: Landmark | Uncharted) -> bool:
    if isinstance(place, Uncharted):
        return name_key(leg.to) == name_key(place.name)
    reach = _AT_A_PORT if place.kind == "port" else place.range or pack.places.range
    return math.dist((leg.x, leg.y), (place.x, place.y)) <= reach


def is_at(place: Landmark | Uncharted, scene: Scene) -> bool:
    """She must lie at a port. Any other place is reached once it is in sight."""
    if isinstance(place, Uncharted):
        names = (scene.state.whereabouts, *scene.waypoints)
        return name_key(place.name) in map(name_key, names)
    state, spot = scene.state, (place.x, place.y)
    here = (state.route.x, state.route.y)
    if place.kind == "port":
        lying = state.in_port or state.anchorage is not None or state.day == 0
        return lying and math.dist(here, spot) <= _AT_A_PORT
    reach = place.range or scene.pack.places.range
    return any(_gap(spot, *run) <= reach for run in pairwise([*(scene.wake or [here]), here]))


def after_step(was: Scene, after: State, events: Sequence[Event]) -> Scene:
    before = was.state
    bends = {each.leg: each.bends for each in all_of(RoundedBends, events)}
    route, passed = after.route, [(before.route.x, before.route.y)]
    for number in range(before.route.passed, route.passed + 1):
        passed += [(x, y) for x, y in bends.get(number, ())]
        if number < route.passed:
            passed.append((route.legs[number].x, route.legs[number].y))
    waypoints = [leg.to for leg in route.legs[before.route.passed : route.passed]]
    today = was.today + after.day - before.day
    return replace(was, state=after, today=today, wake=passed, waypoints=waypoints)


def tons_aboard(aim: AimState, ships: Iterable[State]) -> float:
    return tons_of(lot for ship in ships for lot in _lots_of(aim, ship))


def to_deliver(aim: AimState, ships: Iterable[State]) -> list[list[Lot]]:
    """What each ship gives up, as far as they have it."""
    wanted, given = aim.tons, []
    for ship in ships:
        lots = []
        for lot in _lots_of(aim, ship):
            if tons := min(wanted, lot.tons):
                lots.append(lot.part(tons))
                wanted = round(wanted - tons, TON_PLACES)
        given.append(lots)
    return given


def to_land(aim: AimState, ship: State) -> str | None:
    """The id of the passenger whom it was to carry somewhere. Anyone who has signed on stays."""
    for each in ship.crew.officers if aim.person and aim.place else ():
        is_passenger = each.title == PASSENGER and not (each.posts or each.is_player)
        if is_passenger and not each.is_gone and name_key(each.name) == name_key(aim.person):
            return each.id
    return None


def order_for(aim: AimState, status: AimOutcome, today: int) -> SetAim:
    return SetAim(
        key=aim.key,
        title=aim.title,
        secret=aim.secret,
        status=status,
        turn=aim.turn + 1,
        clock_day=today,
        days_left=days_left(aim, today),
        reward=aim.reward if status == "done" else 0,
    )


def take_in(stakes: Stakes, events: Iterable[Event]) -> None:
    """Brings `stakes` up to date with the events that stand, which may come in any order."""
    aims, counters, plans = stakes.aims, stakes.counters, stakes.plans
    for event in events:
        if isinstance(event, CounterMoved) and (counter := counters.get(event.key or "")):
            counter.value += event.by
            counter.moved_on = max(counter.moved_on, event.clock_day or 0)
        elif isinstance(event, AimChanged) and (aim := aims.get(event.key or "")):
            if event.turn == 1 and aim.last_day is None and aim.days_allowed is not None:
                aim.last_day = (event.clock_day or 0) + aim.days_allowed
            if (event.turn or 0) >= aim.turn:
                aim.status, aim.turn = event.status, event.turn or 0
        elif isinstance(event, AimAdvanced) and (aim := aims.get(event.key or "")):
            aim.caught |= event.stage == "caught"
            if event.stage == "met" and (day := event.clock_day) is not None:
                aim.met_on = day if aim.met_on is None else max(day, aim.met_on)
        elif isinstance(event, PlanFired) and (plan := plans.get(event.key or "")):
            plan.fired = True
            plan.played |= not event.waits


def shown_value(counter: CounterState) -> int:
    """Its moves can add up to more or less, once its top is lowered or another ship's undone."""
    return max(0, min(counter.top, counter.value))


def must_fall(counter: CounterState, value: int) -> bool:
    """To come to that value, for which a plan is to wait. Raises Refusal if it never could."""
    if value > counter.top:
        raise Refusal(f"Its top is {counter.top}.")
    if value == shown_value(counter):
        raise Refusal(f"It is at {value} already.")
    return value < shown_value(counter)


def waits_for_a_day(plan: PlanState, day: int) -> bool:
    """Whether her day at sea on that day of the clock should have its hazard, wind or encounter."""
    is_dated = plan.day is not None and plan.day <= day
    return plan.sets_a_day and not plan.played and (plan.fired or is_dated)


def deeds(state: State, command: Command, events: Sequence[Event]) -> Deeds:
    """Every ship of a company logs a prize, and it counts in the one that took her."""
    prizes = [it for it in all_of(PrizeTaken, events) if it.captor == state.ship.name]
    caught = [it.other for it in all_of(WithOther, events) if it.caught_her]
    keys = frozenset(filter(None, [*caught, *(it.other for it in prizes)]))
    return Deeds(len(prizes), keys, command.plans if isinstance(command, Day) else ())


def follow(stakes: Stakes, was: Scene, now: Scene, deeds: Deeds) -> list[Event]:
    """What one step means for all that is at stake, which is changed to match."""
    events: list[Event] = []

    def happen(new: Iterable[Event]) -> None:
        events.extend(new := list(new))
        take_in(stakes, new)

    for counter in stakes.counters.values():
        if by := _rise(counter, was.today, now.today) + counter.with_prizes * deeds.prizes:
            happen(_move(counter, by, now.today))
    for plan in stakes.plans.values():
        if plan.fired and not plan.played and plan.key in deeds.plans:
            happen([PlanFired(key=plan.key, words=plan.words, waits=False)])
    # Each fires once, so this ends.
    while due := next((it for it in stakes.plans.values() if is_due(it, stakes, now)), None):
        happen(_fire(due, stakes, now.today, deeds))
    for aim in stakes.aims.values():
        if aim.status == "open":
            happen(_advance(aim, was, now, deeds))
    return events


def is_due(plan: PlanState, stakes: Stakes, scene: Scene) -> bool:
    if plan.fired:
        return False
    if plan.day is not None:
        return scene.today >= plan.day
    if plan.mile is not None:
        return scene.state.route.made_good + 1e-6 >= plan.mile
    if plan.place:
        return is_at(plan.place, scene)
    if counter := stakes.counters.get(plan.counter):
        value = shown_value(counter)
        return value <= plan.value if plan.falling else value >= plan.value
    return plan.aim in stakes.aims and stakes.aims[plan.aim].status == plan.outcome


def _fire(plan: PlanState, stakes: Stakes, today: int, deeds: Deeds) -> Iterator[Event]:
    waits = plan.sets_a_day and plan.key not in deeds.plans
    yield PlanFired(key=plan.key, words=plan.words, waits=waits)
    if plan.note:
        yield PlanNoted(name="", text=plan.note)
    if counter := stakes.counters.get(plan.moves):
        yield from _move(counter, plan.by, today)
    if (aim := stakes.aims.get(plan.opens)) and aim.status == "unopened":
        yield AimChanged(
            key=aim.key,
            title=aim.title,
            secret=aim.secret,
            status="open",
            turn=aim.turn + 1,
            clock_day=today,
            days_left=days_left(aim, today),
        )


def _rise(counter: CounterState, yesterday: int, today: int) -> int:
    if not counter.every:
        return 0
    counted = max(yesterday, counter.since, counter.moved_on)
    periods = (today - counter.since) // counter.every - (counted - counter.since) // counter.every
    return max(0, periods)


def _move(counter: CounterState, by: int, today: int) -> list[Event]:
    before = shown_value(counter)
    if (after := max(0, min(counter.top, before + by))) == before:
        return []
    moved = CounterMoved(
        key=counter.key,
        name=counter.name,
        secret=counter.secret,
        by=after - before,
        after=after,
        top=counter.top,
        clock_day=today,
    )
    return [moved]


def _advance(aim: AimState, was: Scene, now: Scene, deeds: Deeds) -> Iterator[Event]:
    def reaches(stage: Literal["caught", "met", "late"]) -> Event:
        return AimAdvanced(key=aim.key, title=aim.title, stage=stage, clock_day=now.today)

    before = aim
    if aim.quarry in deeds.caught and not aim.caught:
        aim = replace(aim, caught=True)
        yield reaches("caught")
    left = days_left(aim, now.today)
    if is_met(aim, now):
        if not is_met(before, was) and (left is None or left >= 0):
            yield reaches("met")
        elif left == 0 and was.today < now.today:
            yield reaches("late")
    elif aim.last_day is not None and was.today < aim.last_day <= now.today:
        yield reaches("late")


def _lots_of(aim: AimState, ship: State) -> list[Lot]:
    """Lots as secret as the aim go first, and somebody's freight before her own goods."""
    lots = (lot for lot in ship.hold.cargo if name_key(lot.goods) == name_key(aim.goods))
    return sorted(lots, key=lambda lot: (lot.secret != aim.secret, not lot.owner))


def _is_aboard(name: str, ships: Iterable[State]) -> bool:
    people = (each for ship in ships for each in ship.crew.officers if not each.is_gone)
    return any(name_key(each.name) == name_key(name) for each in people)


def _is_seen_in_passing(place: Landmark | Uncharted | None) -> bool:
    return place is not None and not (isinstance(place, Landmark) and place.kind == "port")


def _gap(spot: Spot, start: Spot, end: Spot) -> float:
    """From a point to the nearest of a straight run."""
    east, north = end[0] - start[0], end[1] - start[1]
    along = (spot[0] - start[0]) * east + (spot[1] - start[1]) * north
    share = max(0, min(1, along / (east**2 + north**2))) if east or north else 0
    return math.dist(spot, (start[0] + share * east, start[1] + share * north))
