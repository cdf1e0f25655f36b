"""Rough figures for planning, worked out from the tables with no dice."""

from fractions import Fraction

from hazards.engine.crew import CAPTAIN
from hazards.engine.packs.schema import Band, Pack
from hazards.engine.route import COMPASS, Route, bearing_to, degrees
from hazards.engine.rules import convoy, effort, seamanship, seasons
from hazards.engine.rules.weather import point_of_sail
from hazards.engine.state import Outcome, Sailer, State


def usual_run(pack: Pack, state: State) -> float:
    """Her average miles a day on this leg, as she is now and reefing as ordered, with no hazard."""
    own, *consorts = convoy.sailers(pack, state)
    runs = [_usual_run(pack, state, ship) / (2 if ship.slowed else 1) for ship in consorts]
    return min([_usual_run(pack, state, own), *runs])


def _usual_run(pack: Pack, state: State, ship: Sailer) -> float:
    if state.options.sailing == "pace":
        return max(ship.sails, ship.oars) * effort.share_of_run(pack, state.options.effort)
    climate = pack.climates[seasons.climate(pack, state)]
    return sum(
        share / 100 * _run_in(pack, state, ship, band)
        for band, share in zip(pack.wind.bands, climate.shares, strict=True)
        if share
    )


def _run_in(pack: Pack, state: State, ship: Sailer, band: Band) -> float:
    options, course = state.options, _general_course(state.route)
    strength = (band.strength.low + band.strength.high) // 2
    present, whole = ship.sails, ship.whole_sails
    oars = ship.oars if strength <= pack.wind.rowing_up_to else 0
    if options.reef_from is not None and strength >= options.reef_from:
        present, oars = present * pack.skipper.reefed_run_percent / 100, 0
        strength = strength * pack.skipper.reefed_strength_percent // 100
    total = 0.0
    for blows_from in COMPASS:
        span = band.knots(point_of_sail(course, degrees(blows_from)))
        run = (span.low + span.high) / 2 * options.hours * (present / whole if whole else 0)
        total += max(run, oars) * (9 if blows_from == options.prevailing else 1) / 16
    handled = max(5, min(95, seamanship.chance_in(captains_skill(state), strength, options))) / 100
    return total * (1 + handled) / 2


def _general_course(route: Route) -> float:
    """The first bend may lead out of a fjord, and away from where the rest of the leg lies."""
    if route.heading is None and route.leg.bends:
        return bearing_to(route.leg.x - route.x, route.leg.y - route.y)
    return route.course


def seamanship_odds(state: State, strength: int) -> dict[Outcome, Fraction]:
    chance = seamanship.chance_in(captains_skill(state), strength, state.options)
    return seamanship.odds(chance, state.options)


def captains_skill(state: State) -> int:
    captain = state.crew.holder(CAPTAIN)
    return captain.seamanship if captain else 0
