"""What a flagship's step asks of her consorts, and when one of them holds the company up."""

from collections.abc import Sequence
from dataclasses import replace

from hazards.engine import commands as do
from hazards.engine.company import Lead, Lying, SharedHazard, SharedRun, Station
from hazards.engine.events import Event, all_of
from hazards.engine.events.hazards import HazardArose, HazardEndedByRuling, HazardFaced
from hazards.engine.events.land import Landfall, RoundedBends
from hazards.engine.events.sailing import Sailed
from hazards.engine.packs.schema import Pack
from hazards.engine.play import Played
from hazards.engine.rules import anchor
from hazards.engine.rules.consorts import is_weather, with_shared_options
from hazards.engine.state import State

# Whichever bridge they are given on, these are orders to the flagship.
TAKE_A_DAY = (do.Day, do.AnchorDay, do.PortDay)
FOR_THE_COMPANY = (*TAKE_A_DAY, do.EncounterNow, do.Anchor, do.Steer, do.Reroute, do.EndInPort)

_AWAITED = {"mutiny": "is in mutiny", "swamped": "is swamped", "wrecked": "has lost her hull"}


def trouble(state: State) -> str:
    """Why she waits for the GM's word, to follow her name, or ""."""
    if state.awaits_word:
        return _AWAITED[state.status]
    return "is in a chase" if state.chase else ""


def has_left(state: State) -> bool:
    """A company outlasts its arrival, but no other end of a voyage."""
    return state.ended and state.status != "arrived"


def has_player_aboard(state: State) -> bool:
    return any(each.is_player and not each.is_gone for each in state.crew.officers)


def lying(state: State) -> Lying:
    if state.status == "arrived":
        return "arrived"
    if state.status == "in_port" or (state.status, state.before_wreck) == ("wrecked", "in_port"):
        return "in_port"
    return "at_anchor" if state.anchorage else "at_sea"


def station(before: State, after: State, events: Sequence[Event] = ()) -> Station:
    was, route = before.route, after.route
    legs = [leg.shifted(-route.x, -route.y) for leg in route.legs[was.passed :]]
    reached = max(0, route.passed - was.passed)
    wake = [
        (each.leg - was.passed, tuple((x - route.x, y - route.y) for x, y in each.bends))
        for each in all_of(RoundedBends, events)
    ]
    met = all_of(Landfall, events)
    return Station(
        east=route.x - was.x,
        north=route.y - was.y,
        sailed=route.sailed - was.sailed,
        reached=legs[:reached],
        ahead=legs[reached:],
        wake=wake,
        landfall="struck" if any(each.struck for each in met) else "stopped" if met else "",
        heading=route.heading,
        lying=lying(after),
        anchorage=after.anchorage.place if after.anchorage else None,
        options=after.options,
    )


def moves_the_company(before: State, after: State) -> bool:
    """Whether a step that took no time changed anything that a company has in common."""
    shared = with_shared_options(before.options, after.options)
    return (before.route, lying(before), before.options) != (after.route, lying(after), shared)


def lead(pack: Pack, order_key: str, before: State, played: Played) -> Lead:
    runs = (
        SharedRun(each.miles, each.heading, each.rowed, each.slowed, each.astray)
        for each in all_of(Sailed, played.events)
    )
    return Lead(
        signal=order_key,
        station=station(before, played.state, played.events),
        wind=played.state.wind,
        weather=played.state.weather,
        hazards=_weather(pack, before, played),
        run=next(runs, None),
    )


def _weather(pack: Pack, before: State, played: Played) -> list[SharedHazard]:
    """The storm or fog of the flagship's day, as the GM left it."""
    dcs = {each.kind: each.dc for each in before.hazards}
    for event in played.events:
        if isinstance(event, HazardArose | HazardFaced) and event.dc:
            dcs[event.hazard] = event.dc
        elif isinstance(event, HazardEndedByRuling):
            dcs.pop(event.hazard, None)
    today = played.state.day
    left = {each.kind: each.last_day and each.last_day - today for each in played.state.hazards}
    return [
        SharedHazard(kind, dc, left.get(kind, 0))
        for kind, dc in dcs.items()
        if pack.hazards[kind].is_weather
    ]


def order_for(consort: State, number: int, order: do.Command, lead: Lead) -> do.Command:
    """What the consort with that place in the company does, after the flagship's `order`."""
    match order:
        case do.Day():
            own = order.aboard if order.aboard and order.aboard.consort == number else None
            return do.Day(
                hazard=own.hazard if own else "none" if order.hazard == "none" else None,
                volunteers=own.volunteers if own else None,
                heave_to=order.heave_to,
                reef=order.reef,
                effort=order.effort,
                clime=order.clime,
                lead=lead,
            )
        case do.AnchorDay():
            work = order.work if order.work in anchor.possible_work(consort) else "rest"
            return replace(order, work=work, wind=None, lead=lead, others=(), land=None)
        case do.PortDay():
            return order
    return do.KeepStation(station=lead.station)


def given_aboard(pack: Pack, number: int, order: do.Day) -> do.Day:
    """A day that was set on a consort's bridge. Any trouble but the weather is hers alone."""
    chosen = order.hazard
    if not isinstance(chosen, do.ChosenHazard) or is_weather(pack, chosen):
        return replace(order, volunteers=None)
    aboard = do.Aboard(number, chosen, order.volunteers)
    return replace(order, hazard=None, volunteers=None, aboard=aboard)
