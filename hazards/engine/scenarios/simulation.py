"""Playing a scenario, and holding each step to what it expects."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from common.refusals import Refusal
from hazards.engine import batches, faults
from hazards.engine import commands as do
from hazards.engine.cargo import tons_by_goods
from hazards.engine.crew import Person
from hazards.engine.dice import SeededDice
from hazards.engine.events import Event, all_of
from hazards.engine.events.cargo import SharedOut, SharePaid
from hazards.engine.events.hazards import Encountered
from hazards.engine.events.land import Landfall
from hazards.engine.events.people import Quarrel, Ringleader
from hazards.engine.events.places import Discovered, PassedUnnoticed
from hazards.engine.faults import Fault, FaultyFile, faults_in
from hazards.engine.in_company import TAKE_A_DAY
from hazards.engine.land.coast import Coast
from hazards.engine.land.reference import LandRef
from hazards.engine.land.shape import Land
from hazards.engine.others import OtherShip
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Answer, Inputs, Ruling
from hazards.engine.places import Landmark
from hazards.engine.play import Played, play
from hazards.engine.route import Leg, Spot, plot
from hazards.engine.rules import meetings, other_ships, seasons, shore
from hazards.engine.rules.sighting import call_id
from hazards.engine.scenarios import others
from hazards.engine.scenarios.schema import (
    ChangeOptions,
    ChangeRoute,
    ChangeRules,
    ChaseWith,
    Expected,
    Order,
    Plot,
    Rules,
    Scenario,
    ScenarioStep,
    Winter,
)
from hazards.engine.scenarios.start import almanac_of, find_pack, starting_state
from hazards.engine.state import State

Report = dict[str, Any]


@dataclass(slots=True)
class Simulation:
    """A scenario as far as it could be played."""

    pack: Pack
    state: State
    coast: Coast | None = None
    ships: dict[str, OtherShip] = field(default_factory=dict)
    # The events of the days of a winter, before the one that is reported.
    earlier: list[Event] = field(default_factory=list)
    steps: list[Report] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def land(self, digest: str) -> Land:
        return self.coast.land if self.coast else Land([])


def simulate(scenario: Scenario, folder: Path) -> Simulation:
    """Raises FaultyFile if she cannot set out. Packs are looked for in `folder`."""
    dice = SeededDice(scenario.seed)
    pack = find_pack(scenario.rules.hazards, folder, ("rules", "hazards"))
    try:
        run = Simulation(pack, play(pack, starting_state(scenario, pack), do.Depart(), dice).state)
    except Refusal as refusal:
        raise FaultyFile.at((), str(refusal)) from None
    # A map's y runs down.
    land = Land([[(east, -north) for east, north in ring] for ring in scenario.land or ()])
    ref = LandRef(land.digest) if land.rings else None
    run.coast = Coast(land, ref) if ref else None
    run.ships = others.by_name(pack, scenario.others)
    hidden = {
        each.name: Landmark(str(number), each.name, each.kind, each.east, each.north, each.range)
        for number, each in enumerate(scenario.places)
    }
    loyalty = {id: each.loyalty for id, each in scenario.crew.people.items() if each.loyalty}
    almanac = almanac_of(scenario)
    has_people = bool(scenario.crew.people)
    for number, step in enumerate(scenario.steps):
        place = ("steps", number)
        inputs = Inputs(answers={key: Answer(value) for key, value in step.dice.items()})
        inputs.loyalty = loyalty
        inputs.rulings = {
            call_id(hidden[name].id): Ruling(put_in=said.put_in, kept_secret=not said.known)
            for name, said in step.sightings.items()
            if name in hidden
        }
        if ship := run.ships.get(step.stop_for or ""):
            inputs.rulings[meetings.call_id(ship.id)] = Ruling(response="hail")
        run.earlier = []
        try:
            if isinstance(step.order, ChangeRules):
                run.pack = find_pack(step.order.hazards, folder, (*place, "hazards"))
            command = _command(step.order, scenario, run, place)
            if isinstance(command, TAKE_A_DAY) and not command.clime:
                command = replace(command, clime=almanac.on(run.state.day + 1))
            if isinstance(command, do.Day | do.Incident):
                command = replace(command, land=ref)
            command = _among_others(command, run)
            if isinstance(command, do.Day | do.AnchorDay):
                command = replace(command, lanes=tuple(lane.told for lane in scenario.lanes))
            if hidden and isinstance(command, do.Day):
                command = replace(command, places=tuple(hidden.values()))
            if (
                isinstance(step.order, Plot)
                and run.state.route.ahead
                and not run.state.options.route
            ):
                # With routes off, she takes a new destination by first giving up the old.
                run.state = play(run.pack, run.state, do.Steer(heading=0), dice).state
            played = play(run.pack, run.state, command, dice, inputs, run.land)
        except Refusal as refusal:
            run.faults.append(Fault(place, str(refusal)))
            break
        except FaultyFile as error:
            run.faults += error.faults
            break
        run.state = played.state
        if run.state.status == "wrecked" and not _word_follows(run.state, scenario, number):
            run.state = play(run.pack, run.state, do.EndWreck(outcome="lost"), dice).state
        run.steps.append(_report(run.state, step, played))
        if clime := seasons.clime(run.state):
            climate = seasons.climate(run.pack, run.state)
            run.steps[-1] |= {"season": clime.season, "climate": climate}
        if scenario.land is not None or step.expect.landfall is not None:
            run.steps[-1]["landfall"] = bool(all_of(Landfall, played.events))
        if isinstance(step.order, Plot):
            run.steps[-1]["route"] = [_rounded(spot, 3) for spot in run.state.route.way]
        has_people |= not all(each.is_fit for each in run.state.crew.officers)
        if has_people:
            run.steps[-1] |= _people_report(played)
        if run.ships or scenario.lanes or step.expect.in_sight is not None:
            run.steps[-1] |= others.report(run.state, [*run.earlier, *played.events], run.ships)
        run.steps[-1] |= others.chase_report(run.state, played.events)
        if scenario.places:
            seen = (it for it in played.events if isinstance(it, Discovered | PassedUnnoticed))
            run.steps[-1]["sighted"] = sorted(str(event.place) for event in seen)
        for discovery in all_of(Discovered, played.events):
            hidden.pop(discovery.place, None)
        run.faults += _differences(step.expect, run.steps[-1], (*place, "expect"))
    return run


def _last_day_of_winter(run: Simulation, scenario: Scenario) -> do.AnchorDay:
    """Plays the days before it, and leaves that one for the step to play and report."""
    *days, last = batches.winter(run.state, almanac_of(scenario))
    for day in days:
        dice = SeededDice(scenario.seed)
        played = play(run.pack, run.state, _among_others(day, run), dice, lands=run.land)
        if batches.reason_to_end_stay(played, run.state):
            return day
        run.state = played.state
        run.earlier += played.events
    return last


def _among_others(command: do.Command, run: Simulation) -> do.Command:
    if run.ships and isinstance(command, do.Day | do.AnchorDay):
        land = run.coast.ref if run.coast else None
        return replace(command, others=tuple(run.ships.values()), land=land)
    return command


def _word_follows(state: State, scenario: Scenario, number: int) -> bool:
    following = scenario.steps[number + 1 : number + 2]
    return state.ended or any(isinstance(step.order, do.EndWreck) for step in following)


def _command(order: Order, scenario: Scenario, run: Simulation, place: faults.Path) -> do.Command:
    state = run.state
    match order:
        case Plot(to=end, keep=keep):
            here = state.route.x, state.route.y
            bends = shore.plotted(run.pack, run.coast, here, end, keep) if run.coast else ()
            return do.Reroute(legs=[Leg("Harbour", *end, port=True, bends=bends)])
        case ChaseWith(aim=aim, other=name):
            if (ship := run.ships.get(name or "")) is None or (
                state.stopped_for and state.stopped_for.id == ship.id
            ):
                return do.GiveChase(aim=aim)
            at = other_ships.where(state, ship)
            return do.GiveChase(aim=aim, ship=replace(ship, at=at, route=(), patrol=False))
        case do.ChaseRound() if run.coast:
            return replace(order, near_land=shore.is_in_sight(run.pack, state, run.coast))
        case Winter():
            return _last_day_of_winter(run, scenario)
        case ChangeRules():
            return do.AdoptRules()
        case ChangeRoute(legs=legs):
            return do.Reroute(legs=plot(legs, state.route.x, state.route.y))
        case ChangeOptions(options=changes):
            rules = {"options": asdict(state.options) | changes}
            try:
                return do.SetOptions(options=TypeAdapter(Rules).validate_python(rules).options)
            except ValidationError as error:
                found = faults_in(error, rules)
                raise FaultyFile(Fault(place + it.path, it.message) for it in found) from None
        case do.EndMutiny(outcome="deposed", captain=None):
            bonus, seamanship = scenario.crew.bonus, scenario.crew.seamanship
            captain = Person(f"captain-{state.day}", "New captain", [], bonus, {}, seamanship)
            return replace(order, captain=captain)
        case _:
            return order


def _report(state: State, step: ScenarioStep, played: Played) -> Report:
    rolled = {roll.key for roll in played.rolls if not roll.vacant}
    options, hold, route = state.options, state.hold, state.route
    report: Report = {
        "day": state.day,
        "status": state.status,
        "quality": state.crew.quality,
        "hands": state.crew.hands,
        "hp": {part.id: part.hp for part in state.ship.components},
        "seaworthiness": state.ship.seaworthiness,
        "armour": state.ship.armour,
        "remaining": round(route.remaining, 1) if route.has_destination else None,
        # Adding zero turns -0.0 into 0.0.
        "east": round(route.x, 1) + 0.0,
        "north": round(route.y, 1) + 0.0,
        "hazards": sorted(hazard.kind for hazard in state.hazards),
        "unused_dice": sorted(step.dice.keys() - rolled),
    }
    if options.route:
        report["bound_for"] = route.leg.to if route.has_destination else None
    if options.stores:
        report |= {"food": round(hold.food, 2), "water": round(hold.water, 2)}
    if options.keeps_purse:
        report |= {"purse": hold.purse, "cargo": tons_by_goods(hold.cargo)}
    if options.wages:
        report["wages_owed"] = hold.wages_owed
    for shared in all_of(SharedOut, played.events):
        paid = {each.person: each.amount for each in all_of(SharePaid, played.events)}
        report["paid"] = paid | {"hands": round(shared.a_hand * shared.hands, 2)}
    if options.encounters:
        met = [event.name for event in played.events if isinstance(event, Encountered)]
        report["encounter"] = met[0] if met else ""
    return report


def _rounded(spot: Spot, places: int) -> list[float]:
    return [round(each, places) + 0.0 for each in spot]


def _people_report(played: Played) -> Report:
    leader = next(iter(all_of(Ringleader, played.events)), None)
    return {
        "states": {each.id: each.state for each in played.state.crew.officers},
        "parties": sorted(id for each in all_of(Quarrel, played.events) for id in each.people),
        "ringleader": leader.leader_id if leader else "",
        "grievance": leader.grievance if leader else "",
    }


def _differences(expected: Expected, report: Report, place: faults.Path) -> Iterator[Fault]:
    for name, wanted in vars(expected).items():
        if name == "others" and wanted is not None:
            for ship, spot in wanted.items():
                found = report.get(name, {}).get(ship)
                yield from _compare((*place, name, ship), _rounded(spot, 1), found)
        elif isinstance(wanted, dict) and name not in ("cargo", "paid"):
            for id, figure in wanted.items():
                yield from _compare((*place, name, id), figure, report.get(name, {}).get(id))
        elif name in ("remaining", "east", "north") and wanted is not None:
            yield from _compare((*place, name), round(wanted, 1), report[name])
        elif name == "route" and wanted is not None:
            found = report.get(name) and [_rounded(spot, 1) for spot in report[name]]
            yield from _compare((*place, name), [_rounded(spot, 1) for spot in wanted], found)
        elif isinstance(wanted, list):
            yield from _compare((*place, name), sorted(wanted), report.get(name))
        elif wanted is not None:
            yield from _compare((*place, name), wanted, report.get(name))


def _compare(place: faults.Path, wanted: object, found: object) -> Iterator[Fault]:
    if found is None:
        yield Fault(place, "this voyage has no such figure")
    elif wanted != found:
        shown = [json.dumps(it, ensure_ascii=False).removesuffix(".0") for it in (wanted, found)]
        yield Fault(place, "expected {}, but it is {}".format(*shown))
