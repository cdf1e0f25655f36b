"""Land: where it stops a run, what it does to her, and when it is in sight."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from common.refusals import Refusal
from hazards.engine.crew import CrewState
from hazards.engine.events.land import Landfall
from hazards.engine.land.coast import Coast, ShoreCrossing
from hazards.engine.land.passage import INLAND_MILES, passage
from hazards.engine.packs.schema import Pack
from hazards.engine.route import Leg, Route, Spot, along, bearing_to, onward
from hazards.engine.rules import adjust
from hazards.engine.standing_jobs import StandingJob, at_work
from hazards.engine.state import State
from hazards.engine.step import LiveStep

SOURCE = "Shore"
Keep = Literal["shortest", "coast"]

# A harbour is seldom marked just on the shore, and seldom steered for by the nearest way. She may
# cross so many times its distance from the water, and so many miles more.
_ASLANT, _SPARE = 3, 1


def sight(pack: Pack, crew: CrewState, jobs: tuple[StandingJob, ...] = ()) -> float:
    return furthest_sight(pack) if jobs and at_work(crew, jobs, "lookout") else pack.shore.sight


def furthest_sight(pack: Pack) -> float:
    return pack.shore.sight * pack.standing_jobs.lookout_percent / 100


def is_in_sight(
    pack: Pack, state: State, coast: Coast | None, jobs: tuple[StandingJob, ...] = ()
) -> bool:
    here = state.route.x, state.route.y
    return coast is not None and coast.is_within(sight(pack, state.crew, jobs), here)


def plotted(
    pack: Pack,
    coast: Coast,
    start: Spot,
    end: Spot,
    keep: Keep = "shortest",
    size: Spot | None = None,
) -> tuple[Spot, ...]:
    """The bends of the way by water, or Refusal. `size` is the map's, in pixels."""
    bends = passage(
        coast.land,
        coast.pixels(start),
        coast.pixels(end),
        miles_per_pixel=coast.ref.miles_per_pixel,
        keep_within=pack.shore.sight if keep == "coast" else None,
        size=size,
    )
    return tuple(map(coast.miles, bends))


def first_shore(
    coast: Coast, start: Spot, end: Spot, *, from_harbour: bool = False, to_harbour: bool = False
) -> float | None:
    """How far along that line land stops her, if it does.

    A ship that land covers sails clear of it, but a harbour is left only towards its own water.
    """
    if coast.is_clear(start, end):
        return None
    length, bearing = math.dist(start, end), bearing_to(end[0] - start[0], end[1] - start[1])
    # On the shore itself, it depends on which way she goes.
    ashore = coast.is_land(onward(*start, bearing, 1e-5))
    beyond = (
        end if length > INLAND_MILES + _SPARE else onward(*start, bearing, INLAND_MILES + _SPARE)
    )
    crossings, afloat = coast.crossings(start, beyond), -1.0
    if from_harbour:
        exits = (it for it in crossings if not it.ashore and it.after <= INLAND_MILES + _SPARE)
        for each in exits:
            if (ashore or coast.behind(each, start)) and _leads_to(coast, each, start, each.after):
                afloat = each.after
        if ashore and afloat < 0 and coast.to_shore(start) <= INLAND_MILES:
            return 0
    met = next((it for it in crossings if it.ashore and afloat < it.after <= length + 1e-6), None)
    if met is None or (to_harbour and _leads_to(coast, met, end, length - met.after)):
        return None
    return met.after


def _leads_to(coast: Coast, crossing: ShoreCrossing, harbour: Spot, miles: float) -> bool:
    return miles <= min(INLAND_MILES, _ASLANT * coast.behind(crossing, harbour)) + _SPARE


def on_course(coast: Coast, route: Route, run: float, ports: bool = True) -> float | None:
    """How far along her route land stops a run. She goes no further than a harbour."""
    start, done, harbour = (route.x, route.y), 0.0, _last_harbour(route)
    for number in range(route.passed, len(route.legs)):
        leg = route.legs[number]
        corners, ends_there = leg.corners, _is_harbour(route, number)
        for end in corners:
            if not (leg.inland or coast.is_clear(start, end)):
                is_bend = end is not corners[-1]
                # A plotted way begins overland if she lies on a lake.
                from_harbour = start == harbour or (is_bend and not coast.is_land(start))
                to_harbour = end == harbour if is_bend else ends_there
                met = first_shore(
                    coast, start, end, from_harbour=from_harbour, to_harbour=to_harbour
                )
                if met is not None:
                    return done + met if done + met <= run else None
            done, start = done + math.dist(start, end), end
            if done > run:
                return None
        if leg.anchorage or (leg.port and ports):
            return None
        harbour = start if ends_there else None
    return None


def off_course(coast: Coast, route: Route, bearing: float, run: float) -> float | None:
    """How far land lets her go on a heading, or astray."""
    if route.has_destination and route.leg.inland:
        return None
    start = route.x, route.y
    if coast.is_clear(start, end := onward(*start, bearing, run)):
        return None
    # Astray on her way up to a harbour, she must not wander off overland.
    moored = start == _last_harbour(route) or route.has_destination
    return first_shore(coast, start, end, from_harbour=moored and coast.is_land(start))


def _is_harbour(route: Route, number: int) -> bool:
    leg = route.legs[number]
    return leg.port or leg.anchorage or (number == len(route.legs) - 1 and route.has_destination)


def _last_harbour(route: Route) -> Spot | None:
    if not route.passed:
        return 0, 0
    leg = route.legs[route.passed - 1]
    return (leg.x, leg.y) if leg.port or leg.anchorage else None


def stand_off(pack: Pack, shore: float) -> float:
    """What is left of a run that would meet land after so many miles."""
    return max(0, shore - pack.shore.stand_off)


def make_landfall(step: LiveStep, run: float, *, strikes: bool = False) -> None:
    step.emit(Landfall(struck=strikes, already=not run))
    if strikes:
        amount = step.roll("shore.damage", step.pack.shore.damage)
        adjust.damage(step, step.state.ship.hull, amount, "bludgeoning", SOURCE)
        adjust.check_wrecked_or_swamped(step)


def find_way_back(coast: Coast, route: Route, wake: Sequence[Spot]) -> None:
    """With land before her next corner she goes back along her `wake`, which is latest first."""
    here = route.x, route.y
    if not route.ahead or wake[-1] == here or route.leg.inland:
        return
    _cut_corners(coast, route)
    if coast.is_land(wake[-1]) and wake[-1] != _last_harbour(route):
        return
    leg = route.leg
    if on_course(coast, route, math.dist(here, leg.corners[0])) is not None:
        route.change_bends(added=tuple(wake))


def _cut_corners(coast: Coast, route: Route) -> None:
    """She skips a bend that she would have to double back from, if the water beyond is open."""
    here = route.x, route.y
    while route.leg.bends:
        bend, beyond = route.leg.corners[:2]
        is_past = math.dist(here, beyond) < math.hypot(along(here, bend), along(bend, beyond))
        if not (is_past and coast.is_clear(here, beyond)):
            return
        route.change_bends(dropped=1)


def way_in(step: LiveStep, start: Spot, harbour: Leg) -> tuple[Spot, ...]:
    """The bends to a place where she puts in. Where no water leads, her boats find a way."""
    end = harbour.x, harbour.y
    if step.coast and first_shore(step.coast, start, end, to_harbour=True) is not None:
        with suppress(Refusal):
            return plotted(step.pack, step.coast, start, end)
    return ()
