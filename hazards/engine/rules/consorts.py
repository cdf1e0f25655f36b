"""A consort's part in a company: she shares the flagship's weather and keeps station on her."""

from contextlib import suppress
from dataclasses import replace

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import ChosenHazard, Day, Regroup
from hazards.engine.company import Lead, Station
from hazards.engine.events.company import FlagShifted, JoinedCompany, PartedCompany, PrizeTaken
from hazards.engine.events.hazards import HazardArose
from hazards.engine.events.land import RoundedBends
from hazards.engine.events.port import LeftPort
from hazards.engine.events.sailing import (
    Arrived,
    MadePort,
    PassedWaypoint,
    ReachedAnchorage,
    Sailed,
)
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import adjust, anchor, convoy, hazards, shore, wages, weather
from hazards.engine.state import Consorts, Options, Running
from hazards.engine.step import Interrupted, LiveStep

# The flagship's options that hold for the whole company. The rest are each ship's own.
SHARED_OPTIONS = (
    *("sailing", "climate", "prevailing", "hours", "weather"),
    *("route", "ports", "heave_to", "encounters", "navigation"),
    *("effort", "drift", "seasons"),
    *("reef_from", "shelter_from", "anchor_to_repair"),
)


def with_shared_options(own: Options, flagships: Options) -> Options:
    return replace(own, **{name: getattr(flagships, name) for name in SHARED_OPTIONS})


def is_weather(pack: Pack, chosen: ChosenHazard) -> bool:
    return chosen.kind in pack.hazards and pack.hazards[chosen.kind].is_weather


def note_consorts(step: LiveStep, consorts: Consorts | None) -> None:
    """With None they are as she last saw them, which is what a forecast assumes."""
    state = step.state
    if state.company and consorts is not None:
        state.company = replace(state.company, consorts=consorts) if consorts else None
    if state.company:
        step.sailers = convoy.sailers(step.pack, state)


def regroup(step: LiveStep, order: Regroup) -> None:
    step.state.company = order.company
    if order.prize:
        step.emit(PrizeTaken(prize=order.prize, captor=order.captor or "", other=order.other))
        if (met := step.state.stopped_for) and met.id == order.other:
            step.state.leave_other()
    for name in order.parted:
        step.emit(PartedCompany(ship=name, lost=order.lost))
    for name in order.joined:
        step.emit(JoinedCompany(ship=name))
    if order.flagship:
        step.emit(FlagShifted(ship=order.flagship))
    if order.station:
        keep_station(step, order.station)


def meet_hazards(step: LiveStep, command: Day, lead: Lead) -> None:
    """Her own troubles arise as a lone ship's do. Her weather is the flagship's."""
    state, pack = step.state, step.pack
    known, chosen = {each.kind for each in state.hazards}, command.hazard
    if pack.hazard_rules and chosen is None:
        hazards.roll_for_hazard(step, weather_too=False)
    elif isinstance(chosen, ChosenHazard) and not is_weather(pack, chosen):
        hazards.begin(step, chosen)
    state.hazards = [each for each in state.hazards if not pack.hazards[each.kind].is_weather]
    for shared in lead.hazards:
        if (hazard := pack.hazards.get(shared.kind)) is None:
            raise Refusal(f"There is no hazard “{shared.kind}” in her rules.")
        last_day = None if shared.days_left is None else state.day + shared.days_left
        state.hazards.append(Running(shared.kind, shared.dc, last_day))
        if shared.kind not in known:
            step.emit(
                HazardArose(
                    hazard=shared.kind,
                    name=hazard.name,
                    text=hazard.opening,
                    dc=shared.dc,
                    severity=hazard.severity_at(shared.dc).text,
                )
            )


def share_wind(step: LiveStep, lead: Lead) -> None:
    step.state.weather = lead.weather
    if lead.wind:
        weather.set_wind(step, lead.wind)


def follow(step: LiveStep, lead: Lead) -> None:
    if run := lead.run:
        step.emit(
            Sailed(
                miles=run.miles,
                heading=run.heading,
                rowed=run.rowed,
                slowed=run.slowed,
                short_handed=False,
                astray=run.astray,
            )
        )
    keep_station(step, lead.station)


def keep_station(step: LiveStep, station: Station) -> None:
    """She goes where the company goes, even in mutiny or awash, so that it never scatters."""
    state, route = step.state, step.state.route
    state.options = with_shared_options(state.options, station.options)
    if state.ended:
        return
    x, y = route.x + station.east, route.y + station.north
    legs = [leg.shifted(x, y) for leg in (*station.reached, *station.ahead)]
    legs = [*route.legs[: route.passed], *legs]
    if len(legs) > limits.LEGS:
        raise Refusal(f"{state.ship.name} would have more than {limits.LEGS} legs on her route.")
    try:
        state.route = replace(
            route,
            legs=legs,
            passed=route.passed + len(station.reached),
            x=x,
            y=y,
            sailed=max(0, route.sailed + station.sailed),
            heading=station.heading,
        )
    except ValueError:
        raise Refusal(f"{state.ship.name} cannot follow that route.") from None
    if station.wake and len(legs) == len(route.legs):
        state.route.rounded += route.length - state.route.length
    for after, bends in station.wake:
        turned = [[x + east, y + north] for east, north in bends]
        step.emit(RoundedBends(leg=route.passed + after, bends=turned))
    for leg in station.reached:
        if leg.anchorage:
            step.emit(ReachedAnchorage(place=leg.to))
        elif leg.x or leg.y or station.lying not in ("in_port", "arrived"):
            step.emit(PassedWaypoint(place=leg.to))
    if not state.awaits_word and state.status != station.lying:
        _lie_as_told(step, station)
    if station.landfall:
        with suppress(Interrupted):
            shore.make_landfall(step, station.sailed, strikes=station.landfall == "struck")


def _lie_as_told(step: LiveStep, station: Station) -> None:
    state, place = step.state, step.state.route.last_place
    if state.anchorage:
        anchor.weigh(step, state.anchorage)
    elif state.status == "in_port" and station.lying != "arrived":
        state.status, state.refit_days = "at_sea", 0
        step.emit(LeftPort(place=place))
    if state.awaits_word:
        return
    if station.lying == "at_anchor":
        anchor.let_go(step, station.anchorage)
    elif station.lying == "in_port":
        step.emit(MadePort(place=place))
        wages.pay(step)
        state.status = "in_port"
    elif station.lying == "arrived":
        step.emit(Arrived(place=place))
        wages.pay(step)
        adjust.end_voyage(step, "arrived")
