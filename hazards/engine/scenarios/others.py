"""A scenario's other ships and lanes, and what its steps report of them."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from hazards.engine.events import Event, all_of
from hazards.engine.events.chase import ChaseEnded
from hazards.engine.events.others import SailSighted
from hazards.engine.lanes import LanePoints, LaneWay
from hazards.engine.limits import Bonus, Name, Pace
from hazards.engine.others import MOST_CORNERS, OtherShip, Position, PresetKey, VoyageDay
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import other_ships
from hazards.engine.state import State
from hazards.engine.traffic import HomePort


@dataclass(frozen=True, kw_only=True)
class OtherAtStart:
    name: Name
    at: Position
    pace: Pace
    skill: Bonus | None = None
    route: Annotated[list[Position], Field(max_length=MOST_CORNERS)] = field(default_factory=list)
    patrol: bool = False
    from_day: VoyageDay = 1
    hunts: bool = False
    preset: PresetKey = "sailing-ship"


@dataclass(frozen=True, kw_only=True)
class LaneAtStart:
    start: Name
    end: Name
    way: LanePoints

    @property
    def told(self) -> LaneWay:
        return LaneWay(HomePort(self.start), HomePort(self.end), self.way)


def by_name(pack: Pack, others: list[OtherAtStart]) -> dict[str, OtherShip]:
    ships = {}
    for number, each in enumerate(others):
        skill = pack.others.skill if each.skill is None else each.skill
        figures: dict[str, Any] = vars(each) | {"route": tuple(each.route), "skill": skill}
        ships[each.name] = OtherShip(id=f"other-{number}", known=True, **figures)
    return ships


def report(state: State, events: list[Event], ships: dict[str, OtherShip]) -> dict[str, Any]:
    spots = {name: other_ships.where(state, ship) for name, ship in ships.items()}
    sighted = [each.ship for each in all_of(SailSighted, events)]
    return {
        "in_sight": sorted(ship["name"] for ship in sighted if ship),
        "others": {name: [round(it, 1) + 0.0 for it in spot] for name, spot in spots.items()},
    }


def chase_report(state: State, events: list[Event]) -> dict[str, Any]:
    if state.chase:
        return {"gap": state.chase.gap, "chase": "on"}
    ended = all_of(ChaseEnded, events)
    return {"gap": ended[-1].gap, "chase": ended[-1].outcome} if ended else {}
