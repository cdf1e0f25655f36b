"""Sighting places, new land and other ships on the day's run."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hazards.engine.events.land import LandSighted
from hazards.engine.events.places import Discovered, PassedUnnoticed
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Call, Paused, Ruling, Sighted
from hazards.engine.places import Landmark, stand_in_name
from hazards.engine.route import Spot, bearing_to, compass
from hazards.engine.rules import meetings, other_ships, shore
from hazards.engine.rules.other_ships import Approach
from hazards.engine.rules.runs import longest_run
from hazards.engine.state import State
from hazards.engine.step import LiveStep

# A run that only grazes the edge of a range is within it, whatever the floats say.
_TOLERANCE = 1e-6
LAND_CALL = "shore.sighted"


@dataclass(frozen=True, slots=True)
class Sighting:
    # None for a ship, or for land that the players' map still covers.
    place: Landmark | None
    spot: Spot
    # How far she has run by then, and where that brings her.
    after: float
    seen_from: Spot


def sighting_range(pack: Pack, state: State, place: Landmark) -> float:
    """How far off this place is sighted. A lookout's places come with their range widened."""
    return place.range or pack.places.range


def within_reach(pack: Pack, state: State, places: Iterable[Landmark]) -> list[Landmark]:
    """Those that a day could bring her in sight of, whatever its dice and her lookout."""
    here, run = (state.route.x, state.route.y), longest_run(pack, state)
    further = pack.standing_jobs.lookout_percent / 100 - 1
    return [
        each
        for each in places
        if _in_range(pack, state, each, here, run + further * sighting_range(pack, state, each))
    ]


def call_id(place_id: str) -> str:
    return f"sighting.{place_id}"


def keep_watch(step: LiveStep, places: Sequence[Landmark], path: list[Spot]) -> Sighting | None:
    """Asks the GM about all that `path` brings in sight. Gives one that ends her run.

    She is not moved here, so a run past a place ends exactly where it would have with none.
    """
    pack, state = step.pack, step.state
    sighted = set(state.in_sight)
    found = (_first_sight(step, each, path) for each in places if each.id not in sighted)
    halt, end = None, path[-1]
    seen: list[Sighting | Approach] = [*filter(None, [*found, _new_land(step, path)])]
    for each in sorted(seen + other_ships.approaches(step, path), key=lambda it: it.after):
        if isinstance(each, Approach):
            stops = meetings.stops_for(step, each)
            halt = Sighting(None, each.ship.at, each.after, each.seen_from) if stops else None
        else:
            if each.place:
                sighted.add(each.place.id)
            halt = _ask(step, each)
        if halt:
            end = halt.spot if halt.place else halt.seen_from
            break
    state.in_sight = tuple(
        each.id for each in places if each.id in sighted and _in_range(pack, state, each, end)
    )
    return halt


def _new_land(step: LiveStep, path: list[Spot]) -> Sighting | None:
    miles = shore.sight(step.pack, step.state.crew, step.jobs)
    if not (seen := step.coast and step.coast.first_sight(path, miles)):
        return None
    after, seen_from, spot = seen
    return Sighting(None, spot, after, seen_from)


def _ask(step: LiveStep, sighting: Sighting) -> Sighting | None:
    """Gives it back, as the players know it, if she stops for it."""
    place, (x, y), (from_x, from_y) = sighting.place, sighting.spot, sighting.seen_from
    asked, inputs = call_id(place.id) if place else LAND_CALL, step.inputs
    bearing = compass(bearing_to(x - from_x, y - from_y))
    step.take_changes(asked)
    if inputs.stop_for_encounters and asked not in inputs.settled:
        off = math.dist(sighting.spot, sighting.seen_from)
        id, kind = (place.id, place.kind) if place else ("", None)
        seen = Sighted(id, kind, sighting.after, off, bearing)
        raise Paused(Call(asked, "sighting", name=place.name if place else "Land", sighted=seen))
    ruling = inputs.rulings.get(asked, Ruling())
    if place is None:
        step.emit(LandSighted(x=x, y=y, bearing=bearing, stopped=ruling.put_in))
    elif ruling.kept_secret:
        step.emit(PassedUnnoticed(place=place.name))
        sighting = replace(sighting, place=replace(place, name=stand_in_name(place.kind)))
    else:
        step.emit(Discovered(id=place.id, place=place.name, place_kind=place.kind, bearing=bearing))
    return sighting if ruling.put_in else None


def _in_range(pack: Pack, state: State, place: Landmark, spot: Spot, spare: float = 0) -> bool:
    most = sighting_range(pack, state, place) + spare + _TOLERANCE
    return math.dist((place.x, place.y), spot) <= most


def _first_sight(step: LiveStep, place: Landmark, path: list[Spot]) -> Sighting | None:
    reach, run = sighting_range(step.pack, step.state, place) + _TOLERANCE / 2, 0.0
    spot = place.x, place.y
    for (x, y), end in pairwise(path):
        if not (length := math.dist((x, y), end)):
            continue
        east, north = (end[0] - x) / length, (end[1] - y) / length
        abeam = (place.x - x) * east + (place.y - y) * north
        off = abs((place.x - x) * north - (place.y - y) * east)
        if off <= reach:
            # She is in range for this far on either side of the point where it lies abeam.
            half = math.sqrt(reach**2 - off**2)
            if abeam + half >= 0 and (along := max(0, abeam - half)) <= length:
                return Sighting(place, spot, run + along, (x + east * along, y + north * along))
        run += length
    return None
