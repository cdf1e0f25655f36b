"""What other apps tell the engine. It goes into the command, so that a stored step stands alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import cast

from hazards.engine.commands import AnchorDay, ChaseRound, Command, Day, EncounterNow, Incident
from hazards.engine.in_company import TAKE_A_DAY
from hazards.engine.lanes import LaneWay, stretch_within
from hazards.engine.others import Stint
from hazards.engine.places import Landmark, PlaceKind
from hazards.engine.rules import shore
from hazards.engine.rules.runs import longest_run
from hazards.engine.rules.sighting import within_reach
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.traffic import HomePort
from voyages.land import coast_of, land_ref, land_within
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.services.encounters import with_those_met

Briefing = Callable[[Voyage, Command], Command]


@dataclass(frozen=True, kw_only=True)
class DaysAhead(Day):
    """What a forecast is told: all that her next day would be, and the orders of later ones."""

    stints: tuple[Stint, ...] = ()


def with_what_is_charted(voyage: Voyage, command: Command) -> Command:
    if not isinstance(command, Day | AnchorDay):
        return command
    places = Gazetteer(voyage.ship.campaign_id)
    if isinstance(command, Day):
        command = replace(command, places=_places_in_reach(voyage, places))
    if command.lead or (isinstance(command, AnchorDay) and command.wintering):
        return command
    return replace(command, lanes=_lanes_in_reach(voyage, places))


def _places_in_reach(voyage: Voyage, places: Gazetteer) -> tuple[Landmark, ...]:
    """Those that the players have yet to find."""
    if not (unknown := [place for place in places.places if not places.is_known(place)]):
        return ()
    frame, head = voyage.frame(), voyage.last_step
    landmarks = (
        Landmark(it.key, it.name, cast(PlaceKind, it.kind), *frame.miles(*it.spot), it.range)
        for it in unknown
        if it.map_id == frame.map.pk
    )
    return tuple(within_reach(head.pack, head.state, landmarks))


def _lanes_in_reach(voyage: Voyage, places: Gazetteer) -> tuple[LaneWay, ...]:
    frame, head = voyage.frame(), voyage.last_step
    if not (lanes := places.lanes_on(frame.map)):
        return ()
    miles = longest_run(head.pack, head.state) + head.pack.traffic.range + 1
    return tuple(
        LaneWay(HomePort(lane.start.name), HomePort(lane.end.name), way)
        for lane in lanes
        if (way := stretch_within(miles, [frame.miles(*it) for it in lane.way], voyage.spot))
    )


def with_land(voyage: Voyage, command: Command) -> Command:
    if isinstance(command, EncounterNow) or (isinstance(command, Incident) and command.miles):
        return replace(command, land=land_ref(voyage.frame()))
    if not isinstance(command, Day) or command.lead:
        return command
    pack, state = voyage.last_step.pack, voyage.last_step.state
    miles = longest_run(pack, state) + shore.furthest_sight(pack)
    return replace(command, land=land_within(voyage.frame(), voyage.spot, miles))


def with_season(voyage: Voyage, command: Command) -> Command:
    if not isinstance(command, TAKE_A_DAY) or command.clime:
        return command
    state = voyage.last_step.state
    return replace(command, clime=voyage.at_dawn(state).clime) if state.options.seasons else command


def with_shoals(voyage: Voyage, command: Command) -> Command:
    if isinstance(command, ChaseRound) and command.gambit == "shoals":
        return replace(command, near_land=land_is_in_sight(voyage) is not False)
    return command


BRIEFINGS: list[Briefing] = [
    with_shoals,
    with_season,
    with_what_is_charted,
    with_those_met,
    with_land,
]


def register(briefing: Briefing) -> None:
    BRIEFINGS.append(briefing)


def brief(voyage: Voyage, command: Command) -> Command:
    for briefing in BRIEFINGS:
        command = briefing(voyage, command)
    return command


def briefed_day(voyage: Voyage, day: Day) -> Day:
    briefed = brief(voyage, day)
    assert isinstance(briefed, Day)
    return briefed


def days_ahead(voyage: Voyage) -> DaysAhead:
    briefed = brief(voyage, DaysAhead())
    assert isinstance(briefed, DaysAhead)
    return briefed


def standing_jobs(voyage: Voyage) -> tuple[StandingJob, ...]:
    """As her next day will be told of them."""
    # Most bridges can spare the queries of the other briefings.
    if not any(officer.is_player for officer in voyage.last_step.state.crew.officers):
        return ()
    return briefed_day(voyage, Day()).jobs


def land_is_in_sight(voyage: Voyage) -> bool | None:
    """None if her map has no land, which leaves it to the GM to judge."""
    if (coast := coast_of(voyage.frame())) is None:
        return None
    head = voyage.last_step
    return shore.is_in_sight(head.pack, head.state, coast, standing_jobs(voyage))
