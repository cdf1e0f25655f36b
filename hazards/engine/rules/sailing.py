"""The day's run: how far she goes, and where that brings her."""

import math

from hazards.engine.commands import Stop
from hazards.engine.events.sailing import (
    Arrived,
    MadePort,
    NavigationChecked,
    PassedWaypoint,
    Sailed,
)
from hazards.engine.route import compass, onward
from hazards.engine.rules import adjust, anchor, checks, seamanship, wages
from hazards.engine.rules.runs import days_run, is_short_handed
from hazards.engine.state import Outcome, Wind
from hazards.engine.step import Step

# Runs are sums of floats, so one that falls short by less than this has arrived.
_TOLERANCE = 1e-6


def sail(step: Step, stop: Stop | None = None) -> None:
    state, route = step.state, step.state.route
    wind = state.wind if state.options.sailing == "wind" else None
    result: Outcome = "success"
    if wind and not step.riding_out_storm:
        result = seamanship.handle_ship(step, wind)
    if state.status != "at_sea" or result == "fumble" or step.hove_to:
        return
    knots = _knots(step, wind) if wind else 0
    run, rowed = days_run(step.pack, state, wind, knots, result, reefed=step.reefed)
    short_handed = is_short_handed(step.pack, state)
    slowed = step.slowed or short_handed
    if slowed:
        run /= 2
    turn = _turn_astray(step) if run else 0
    heading, sailed, passed = route.course + turn, route.sailed, route.passed
    # Astray of a route, she comes no nearer to any mile of it.
    if stop and not (turn and route.has_destination):
        run = min(run, max(0, route.short_of(stop.mile)))
    if turn:
        route.x, route.y = onward(route.x, route.y, heading, run)
        route.sailed += run
    else:
        follow_route(step, run)
    step.emit(
        Sailed(
            miles=route.sailed - sailed,
            heading=compass(heading),
            rowed=rowed,
            slowed=slowed,
            short_handed=short_handed,
            astray=turn,
        )
    )
    if route.passed > passed:
        make_landfall(step, passed)
    if stop and state.status == "at_sea" and route.short_of(stop.mile) < _TOLERANCE:
        anchor.let_go(step, stop.place)


def _knots(step: Step, wind: Wind) -> int:
    span = step.pack.wind.band(wind.strength).knots(wind.point)
    if span.high == span.low:
        return span.low
    return span.low - 1 + step.roll_die("wind.speed", span.high - span.low + 1)


def _turn_astray(step: Step) -> int:
    """How many degrees clockwise of her course she sails."""
    if step.state.options.navigation:
        rules = step.pack.navigation
        dc = rules.blind_dc if step.blind else rules.dc
        row = checks.duty_check(step, "navigation.check", rules, dc, "Navigation")
        step.emit(NavigationChecked(officer=row.officer_name, passed=bool(row.passed)))
        step.astray |= not row.passed
    if step.astray or not step.state.ship.steers:
        return (step.roll_die("course.astray", 8) - 1) * 45
    return 0


def follow_route(step: Step, run: float) -> None:
    """Carries her on her course until the run is spent or she reaches a port."""
    route = step.state.route
    if route.heading is not None:
        route.x, route.y = onward(route.x, route.y, route.heading, run)
        route.sailed += run
    while run > 0 and route.passed < len(route.legs):
        leg = route.leg
        gap = math.hypot(leg.x - route.x, leg.y - route.y)
        if run + _TOLERANCE < gap:
            route.x += (leg.x - route.x) * run / gap
            route.y += (leg.y - route.y) * run / gap
            route.sailed += run
            return
        route.x, route.y = leg.x, leg.y
        route.sailed += gap
        route.passed += 1
        run -= gap
        if leg.port and step.state.options.ports:
            return


def make_landfall(step: Step, passed_before: int) -> None:
    state = step.state
    for number in range(passed_before, state.route.passed):
        leg = state.route.legs[number]
        if number == len(state.route.legs) - 1:
            step.emit(Arrived(place=leg.to))
            wages.pay(step)
            adjust.end_voyage(step, "arrived")
        elif leg.port and state.options.ports:
            step.emit(MadePort(place=leg.to))
            wages.pay(step)
            state.status = "in_port"
        else:
            step.emit(PassedWaypoint(place=leg.to))
