"""Setting her course along a lane."""

from charts.models import Lane, Map
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Reroute
from hazards.engine.lanes import THE_LANE, abeam, beyond
from hazards.engine.route import Leg, along
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.pilot import Pilot
from voyages.services.steering import steer

MOST_LENGTHS = 10
# To go to and fro she turns this far short of each port, or a quarter of a short lane.
_TURNS_OFF_MILES = 15


def sailable(places: Gazetteer, map: Map) -> list[Lane]:
    """Players see her course, so it cannot lead to a port that they do not know."""
    lanes = places.lanes_on(map)
    return [it for it in lanes if it.way and places.is_known(it.start) and places.is_known(it.end)]


def cruise(*, voyage: Voyage, revision: int, lane: Lane, backwards: bool, lengths: int) -> None:
    """She joins it where it is nearest, sails it so many times, and ends in the port ahead."""
    frame, here = voyage.frame(), voyage.spot
    way, ports = [frame.miles(*spot) for spot in lane.way], [lane.start.name, lane.end.name]
    if backwards:
        way, ports = way[::-1], ports[::-1]
    near = min(abeam(way, here))
    legs = []
    if near.off >= 1:
        pilot = Pilot.on(frame, voyage.last_step.pack)
        bends = pilot.way(here, near.spot).bends if pilot else ()
        legs.append(Leg(THE_LANE, *near.spot, bends=bends))
    ahead = [near.spot, *way[near.corner + 1 :]]
    if along(*ahead) < 1:
        raise Refusal(f"She is at the {ports[1]} end of that lane. Cruise it the other way.")
    short = min(_TURNS_OFF_MILES, along(*way) / 4)
    for _ in range(lengths - 1):
        turn, *back = beyond(short, way[::-1])
        ahead = beyond(short, ahead[::-1])[::-1] if along(*ahead) > short else [ahead[0], turn]
        name = f"the waters off {ports[1]}"[: limits.NAME_LENGTH]
        legs.append(Leg(name, *turn, bends=tuple(ahead[1:-1]), cruising=True))
        ahead, way, ports = [turn, *back], way[::-1], ports[::-1]
    legs.append(Leg(ports[1], *ahead[-1], port=True, bends=tuple(ahead[1:-1]), cruising=True))
    steer(voyage=voyage, revision=revision, order=Reroute(legs=legs))
