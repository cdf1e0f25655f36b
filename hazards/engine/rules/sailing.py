"""The day's run: how far she goes, and where that brings her."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Stop
from hazards.engine.events.land import RoundedBends
from hazards.engine.events.sailing import (
    Arrived,
    MadePort,
    Moved,
    NavigationChecked,
    PassedWaypoint,
    ReachedAnchorage,
    Sailed,
)
from hazards.engine.land.coast import Coast
from hazards.engine.places import Landmark
from hazards.engine.route import Leg, Route, Spot, along, bearing_to, compass, onward
from hazards.engine.rules import (
    adjust,
    anchor,
    checks,
    convoy,
    effort,
    lanes,
    seamanship,
    shore,
    sighting,
    wages,
)
from hazards.engine.rules.cargo import is_overladen
from hazards.engine.rules.runs import days_run, is_short_handed
from hazards.engine.state import Options, Outcome, Wind
from hazards.engine.step import LiveStep

# Runs are sums of floats, so one that falls short by less than this has arrived.
_TOLERANCE = 1e-6
# A waypoint within so many miles of a place is that place.
_SAME_SPOT = 0.5


def sail(step: LiveStep, stop: Stop | None = None, places: Sequence[Landmark] = ()) -> None:
    state, route = step.state, step.state.route
    wind = state.wind if state.options.sailing == "wind" else None
    result: Outcome = "success"
    if wind and not step.riding_out_storm:
        result = seamanship.handle_ship(step, wind)
    if state.status != "at_sea" or result == "fumble" or step.hove_to:
        return
    knots = _knots(step, wind) if wind else 0
    short_handed = is_short_handed(step.pack, state)
    if step.sailers:
        run, rowed, slowed = convoy.least_run(
            step.pack,
            state,
            step.sailers,
            wind,
            knots,
            result,
            reefed=step.reefed,
            slowed=step.slowed,
        )
    else:
        run, rowed = days_run(step.pack, state, wind, knots, result, reefed=step.reefed)
        slowed = step.slowed or short_handed or (state.options.cargo and is_overladen(state))
        if slowed:
            run /= 2
    if step.effort != "steady":
        run *= effort.share_of_run(step.pack, step.effort)
    # A failed navigation roll sends her astray too, but does not make her strike.
    lost = step.astray and step.effort != "careful"
    turn = _turn_astray(step) if run else 0
    heading, sailed, passed = route.course + turn, route.sailed, route.passed
    # Astray of a route, she comes no nearer to any mile of it.
    if stop and not (turn and route.has_destination):
        run = min(run, max(0, route.short_of(stop.mile)))
    start, coast = (route.x, route.y), step.coast
    land = _land_ahead(step, coast, run, turn) if coast and run else None
    if land is not None:
        run = shore.stand_off(step.pack, land)
    halt, detour = None, 0.0
    if places or state.in_sight or step.offing or (coast and coast.ref.uncovered is not None):
        halt = sighting.keep_watch(step, places, _path(route, state.options, run, turn))
    if halt:
        run, land = halt.after, None
    rounded = _run(route, state.options, run, turn)
    if rounded:
        heading = bearing_to(route.x - start[0], route.y - start[1])
    if turn and coast:
        shore.find_way_back(coast, route, [start])
    if turn:
        lanes.regain(step, start)
    harbour = None
    if halt and halt.place and not (route.passed > passed and _ends_run(route, state.options)):
        harbour = _harbour(step, halt.place)
        detour = along(halt.seen_from, *harbour.corners)
    step.emit(_sailed(route.sailed - sailed + detour, heading, rowed, slowed, short_handed, turn))
    step.events += rounded
    if route.passed > passed:
        reach_waypoints(step, passed)
    if harbour:
        _put_in(step, harbour)
    if land is not None:
        shore.make_landfall(step, run, strikes=lost)
    if stop and state.status == "at_sea" and route.short_of(stop.mile) < _TOLERANCE:
        anchor.let_go(step, stop.place)


def _land_ahead(step: LiveStep, coast: Coast, run: float, turn: int) -> float | None:
    route = step.state.route
    if turn or route.heading is not None:
        return shore.off_course(coast, route, route.course + turn, run)
    return shore.on_course(coast, route, run, step.state.options.ports)


@lru_cache(maxsize=1024)
def _sailed(
    miles: float, heading: float, rowed: bool, slowed: bool, short_handed: bool, astray: int
) -> Sailed:
    """A frozen event is slow to make, and a forecast wants the same few on every day."""
    return Sailed(
        miles=miles,
        heading=compass(heading),
        rowed=rowed,
        slowed=slowed,
        short_handed=short_handed,
        astray=astray,
    )


def _knots(step: LiveStep, wind: Wind) -> int:
    span = step.pack.wind.band(wind.strength).knots(wind.point)
    if span.high == span.low:
        return span.low
    return span.low - 1 + step.roll_die("wind.speed", span.high - span.low + 1)


def _turn_astray(step: LiveStep) -> int:
    """How many degrees clockwise of her course she sails."""
    if step.state.options.navigation and not (step.coast and _needs_no_reckoning(step)):
        rules = step.pack.navigation
        dc = rules.blind_dc if step.blind else rules.dc
        row = checks.duty_check(step, "navigation.check", rules, dc, "Navigation")
        step.emit(NavigationChecked(officer=row.officer_name, passed=bool(row.passed)))
        if not row.passed and _only_drifts(step):
            off = step.pack.effort.drift_degrees
            return 360 - off if step.roll_die("course.drift", 2) == 1 else off
        step.astray |= not row.passed
    if step.astray or not step.state.ship.steers:
        return (step.roll_die("course.astray", 8) - 1) * 45
    return 0


def _only_drifts(step: LiveStep) -> bool:
    worse = step.blind or step.riding_out_storm or step.astray or not step.state.ship.steers
    return step.state.options.drift and not worse


def _needs_no_reckoning(step: LiveStep) -> bool:
    clear = not (step.blind or step.riding_out_storm)
    return clear and shore.is_in_sight(step.pack, step.state, step.coast, step.jobs)


def shift(step: LiveStep, miles: float) -> None:
    """Carries her on her course, or sets her back from it, as far as land and harbours allow."""
    route, coast = step.state.route, step.coast
    start, passed, sailed = (route.x, route.y), route.passed, route.sailed
    run, turn = abs(miles), 180 if miles < 0 else 0
    land = _land_ahead(step, coast, run, turn) if coast and run else None
    if land is not None:
        run = shore.stand_off(step.pack, land)
    rounded = [] if turn else _run(route, step.state.options, run, 0)
    if turn:
        route.x, route.y = onward(route.x, route.y, route.course, -run)
        route.sailed = max(0, sailed - run)
    if turn and coast:
        shore.find_way_back(coast, route, [start])
    step.emit(Moved(miles=-run if turn else route.sailed - sailed))
    step.events += rounded
    reach_waypoints(step, passed)
    if land is not None:
        shore.make_landfall(step, run)


def _run(route: Route, options: Options, run: float, turn: int) -> list[RoundedBends]:
    rounded: list[RoundedBends] = []
    if turn or route.heading is not None:
        route.x, route.y = onward(route.x, route.y, route.course + turn, run)
        route.sailed += run
        return rounded
    while run > 0 and route.passed < len(route.legs):
        leg = route.legs[route.passed]
        x, y = leg.x, leg.y
        if leg.bends:
            run = _round_bends(route, leg, run, rounded)
            x, y = route.legs[route.passed].corners[0]
        gap = math.hypot(x - route.x, y - route.y)
        if run + _TOLERANCE < gap:
            route.x += (x - route.x) * run / gap
            route.y += (y - route.y) * run / gap
            route.sailed += run
            break
        _reach(route, route.legs[route.passed])
        run -= gap
        if _ends_run(route, options):
            break
    return rounded


def _round_bends(route: Route, leg: Leg, run: float, rounded: list[RoundedBends]) -> float:
    """Takes her to the last bend of this leg that the run reaches, and gives what is left of it."""
    behind = []
    for bend in leg.bends:
        if run + _TOLERANCE < (gap := math.dist((route.x, route.y), bend)):
            break
        route.x, route.y = bend
        route.sailed += gap
        run = max(0, run - gap)
        behind.append([*bend])
    if behind:
        route.change_bends(dropped=len(behind))
        rounded.append(RoundedBends(leg=route.passed, bends=behind))
    return run


def _reach(route: Route, leg: Leg) -> None:
    east, north = leg.x - route.x, leg.y - route.y
    route.x, route.y = leg.x, leg.y
    route.sailed += math.hypot(east, north)
    route.passed += 1
    if leg.anchorage and route.passed == len(route.legs) and route.has_destination:
        route.heading = round(bearing_to(east, north)) % 360


def _ends_run(route: Route, options: Options) -> bool:
    """Whether she stops at the waypoint that she has just reached."""
    leg = route.legs[route.passed - 1]
    return route.passed == len(route.legs) or leg.anchorage or (leg.port and options.ports)


def _path(route: Route, options: Options, run: float, turn: int) -> list[Spot]:
    """Where this run would take her, corner by corner."""
    trial = replace(route)
    rounded = _run(trial, options, run, turn)
    corners = [each for leg in route.legs[route.passed : trial.passed] for each in leg.corners]
    if rounded and rounded[-1].leg == trial.passed:
        corners += [(x, y) for x, y in rounded[-1].bends]
    return [(route.x, route.y), *corners, (trial.x, trial.y)]


def _harbour(step: LiveStep, place: Landmark) -> Leg:
    route, is_port = step.state.route, place.kind == "port"
    leg = Leg(place.name, place.x, place.y, port=is_port, anchorage=not is_port)
    return replace(leg, bends=shore.way_in(step, (route.x, route.y), leg))


def _put_in(step: LiveStep, leg: Leg) -> None:
    """The place becomes a waypoint that she has passed, in place of any that she had there."""
    route = step.state.route
    behind, ahead = route.legs[: route.passed], route.legs[route.passed :]
    wake = [*reversed(leg.bends), (route.x, route.y)]
    if is_hers := bool(ahead) and math.dist(ahead[0].corners[-1], (leg.x, leg.y)) < _SAME_SPOT:
        ahead = ahead[1:]
    route.legs = [*behind, leg, *ahead]
    if len(route.legs) > limits.LEGS:
        raise Refusal(f"A voyage has at most {limits.LEGS} legs, and putting in adds one.")
    if leg.bends:
        # Her track must turn where she left her course too, or it would be drawn over the land.
        bends = [[*each] for each in reversed(wake)]
        step.emit(RoundedBends(leg=route.passed, bends=bends))
        _round_bends(route, leg, math.inf, [])
    _reach(route, leg)
    if step.coast and not is_hers:
        shore.find_way_back(step.coast, route, wake)
    _stop_at(step, leg)


def reach_waypoints(step: LiveStep, passed_before: int) -> None:
    route = step.state.route
    reached = route.legs[passed_before : route.passed]
    stops = bool(reached) and _ends_run(route, step.state.options)
    for leg in reached[: len(reached) - stops]:
        step.emit(PassedWaypoint(place=leg.to))
    if stops:
        _stop_at(step, reached[-1])


def _stop_at(step: LiveStep, leg: Leg) -> None:
    state, route = step.state, step.state.route
    if leg.anchorage:
        step.emit(ReachedAnchorage(place=leg.to))
        anchor.let_go(step, leg.to)
    elif route.has_destination and route.passed == len(route.legs):
        step.emit(Arrived(place=leg.to))
        wages.pay(step)
        adjust.end_voyage(step, "arrived")
    else:
        step.emit(MadePort(place=leg.to))
        wages.pay(step)
        state.status = "in_port"
