"""How other ships move through a day, and which of them come in sight."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from hazards.engine import timetables
from hazards.engine.events.others import HadTheScent, LandHidHer
from hazards.engine.land.coast import Coast
from hazards.engine.offing import Offing
from hazards.engine.others import MOST_OTHERS, Hunter, OtherShip
from hazards.engine.packs.schema import Pack
from hazards.engine.route import Spot
from hazards.engine.rules import shore
from hazards.engine.rules.runs import longest_run
from hazards.engine.standing_jobs import StandingJob, at_work
from hazards.engine.state import State
from hazards.engine.step import LiveStep
from hazards.engine.timetables import TOLERANCE, Passage


@dataclass(frozen=True, slots=True)
class Approach:
    # Where she is as she comes in sight.
    ship: OtherShip
    time: float
    # How far the party has run by then, and where that brings them.
    after: float
    seen_from: Spot


def hunter(state: State, ship: OtherShip) -> Hunter | None:
    """New orders put a hunter back on a timetable."""
    return next((it for it in state.hunters if (it.id, it.orders) == (ship.id, ship.orders)), None)


def where(state: State, ship: OtherShip) -> Spot:
    """As the party's present day ends."""
    astray = hunter(state, ship)
    return astray.at if astray else timetables.at_dawn(ship, state.day + 1)


def sight(pack: Pack, state: State, jobs: tuple[StandingJob, ...] = ()) -> float:
    """In clear weather."""
    if jobs and at_work(state.crew, jobs, "lookout"):
        return furthest_sight(pack)
    return pack.others.sight


def furthest_sight(pack: Pack) -> float:
    return pack.others.sight * pack.standing_jobs.lookout_percent / 100


def within_reach(pack: Pack, state: State, ships: Iterable[OtherShip]) -> Iterator[OtherShip]:
    """Those that tomorrow could bring in sight or on her scent, whatever its dice."""
    here, rules = (state.route.x, state.route.y), pack.others
    reach = longest_run(pack, state) + max(rules.sight, rules.fog_sight, furthest_sight(pack))
    for ship in ships:
        furthest = max(reach + ship.pace, rules.scent * ship.hunts)
        if math.dist(where(state, ship), here) <= furthest + TOLERANCE:
            yield ship


def brought_in_sight(pack: Pack, state: State, ship: OtherShip) -> OtherShip:
    """For a meeting that the GM has called for, on the bearing where she truly is."""
    here = state.route.x, state.route.y
    at = Passage([here, where(state, ship)], pack.others.sight).at(1)
    return replace(ship, at=at, route=(), patrol=False, from_day=1)


def at_dawn(step: LiveStep, ships: Sequence[OtherShip]) -> None:
    """Before she puts out. A consort leaves them to her flagship."""
    state = step.state
    met, state.met_today = state.met_today, ()
    state.leave_other()
    if ships and not state.is_consort:
        step.offing = Offing([_today(state, ship) for ship in ships], met, state.in_port)


def _today(state: State, ship: OtherShip) -> OtherShip:
    if astray := hunter(state, ship):
        return replace(ship, at=astray.at, route=(), patrol=False)
    return timetables.on_day(ship, state.day)


def approaches(step: LiveStep, path: Sequence[Spot]) -> list[Approach]:
    """Those that she would meet if she ran the whole of `path`, in order."""
    if (offing := step.offing) is None:
        return []
    ours, found = Passage(path), []
    offing.hunts = _hunts(step, offing, path[0], path[-1])
    fog = step.blind and not step.riding_out_storm
    miles = step.pack.others.fog_sight if fog else sight(step.pack, step.state, step.jobs)
    for ship in offing.ships:
        off = math.dist(ship.at, path[0]) - miles
        if ship.id in offing.met_yesterday or not TOLERANCE < off <= ours.pace + ship.pace + 1:
            continue
        theirs = offing.hunts.get(ship.id) or Passage([ship.at, *ship.route], ship.pace)
        if (time := timetables.first_within(miles, ours, theirs)) is not None:
            seen = replace(ship, at=theirs.at(time))
            found.append(Approach(seen, time, ours.pace * time, ours.at(time)))
    return sorted(found, key=lambda each: (each.time, each.ship.name))


def _hunts(step: LiveStep, offing: Offing, start: Spot, end: Spot) -> dict[str, Passage]:
    hunts, offing.baffled = {}, []
    for ship in offing.ships:
        if offing.in_port or not (ship.hunts and _could_scent(step, ship, start)):
            continue
        if step.coast and _land_between(step.coast, ship.at, end):
            offing.baffled.append(ship.name)
        else:
            hunts[ship.id] = Passage([ship.at, Passage([ship.at, end], ship.pace).at(1)])
    return hunts


def _could_scent(step: LiveStep, ship: OtherShip, start: Spot) -> bool:
    day, astray = step.state.day, hunter(step.state, ship)
    if day < ship.from_day or (astray and day <= astray.no_scent_through):
        return False
    return math.dist(ship.at, start) <= step.pack.others.scent + TOLERANCE


def _land_between(coast: Coast, start: Spot, end: Spot) -> bool:
    if coast.is_land(start):
        # She waits in a harbour, which is seldom marked just on the shore.
        return shore.first_shore(coast, start, end, from_harbour=True) is not None
    return not coast.is_clear(start, end)


def at_dusk(step: LiveStep, offing: Offing) -> None:
    """Leaves each hunter who had the scent where her run has ended."""
    state, here = step.state, (step.state.route.x, step.state.route.y)
    hunts = _hunts(step, offing, here, here) if offing.hunts is None else offing.hunts
    for ship in offing.ships:
        if ship.id in hunts:
            x, y = hunts[ship.id].at(offing.until)
            place(state, Hunter(ship.id, (x, y), orders=ship.orders))
            off = math.dist((x, y), here)
            step.emit(
                HadTheScent(other=ship.id, name=ship.name, orders=ship.orders, x=x, y=y, off=off)
            )
    for name in offing.baffled:
        step.emit(LandHidHer(name=name))


def place(state: State, moved: Hunter) -> None:
    rest = (each for each in state.hunters if each.id != moved.id)
    state.hunters = (*rest, moved)[-MOST_OTHERS:]
