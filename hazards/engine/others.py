"""Other ships as the rules know them: in miles from where she set out, and by her own days."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, with_config

from hazards.engine import limits
from hazards.engine.cargo import Manifest
from hazards.engine.limits import Bonus, Gold, Hands, Hp, Id, Name, Pace, Title
from hazards.engine.presets import PRESETS
from hazards.engine.route import Coordinate
from hazards.engine.ship import ComponentKind

MOST_OTHERS = 200
MOST_CORNERS = 2_000
FURTHEST_VOYAGE_DAY = 10**7
USUAL_SKILL = 3
# What the players call a ship that they do not know.
A_STRANGER = "a strange sail"

Position = tuple[Coordinate, Coordinate]
# She may have sailed before this voyage began.
VoyageDay = Annotated[int, Field(ge=-FURTHEST_VOYAGE_DAY, le=FURTHEST_VOYAGE_DAY)]
# What the party does about a sail. All but the first stop for her.
Response = Literal["stand_on", "hail", "chase", "flee"]
# What her orders are. A ship that is "away" is off the chart until she has others.
Task = Literal["lie", "sail", "patrol", "hunt", "away"]


def _a_preset(key: str) -> str:
    if key not in PRESETS:
        raise ValueError(f"there is no preset “{key}”. Choose from {', '.join(PRESETS)}")
    return key


PresetKey = Annotated[Id, AfterValidator(_a_preset)]


@with_config(limits.STRICT)
@dataclass(frozen=True, slots=True, kw_only=True)
class OtherShip:
    id: Id
    name: Name
    # Where her timetable begins.
    at: Position = (0, 0)
    pace: Pace
    skill: Bonus = USUAL_SKILL
    route: Annotated[tuple[Position, ...], Field(max_length=MOST_CORNERS)] = ()
    patrol: bool = False
    from_day: VoyageDay = 1
    hunts: bool = False
    # Tells one set of her orders from another.
    orders: Title = ""

    preset: PresetKey = "sailing-ship"
    # What she is, such as "merchantman".
    kind: Title = ""
    flag: Title = ""
    hands: Hands = 0
    damage: dict[ComponentKind, Hp] = field(default_factory=dict)
    purse: Gold = 0
    cargo: Manifest = field(default_factory=list)
    # Whether the players know who she is.
    known: bool = False

    @property
    def seen_name(self) -> str:
        return self.name if self.known else A_STRANGER

    @property
    def description(self) -> str:
        return self.kind or PRESETS[self.preset].name

    def as_json(self) -> dict[str, Any]:
        """Without her timetable, as an event keeps her."""
        ship = replace(self, route=(), patrol=False, from_day=1)
        kept: dict[str, Any] = _SHIP.dump_python(ship, mode="json", exclude_defaults=True)
        return kept

    @staticmethod
    def from_json(kept: dict[str, Any]) -> "OtherShip":
        return _SHIP.validate_python(kept)


_SHIP = TypeAdapter(OtherShip)
OtherShips = Annotated[tuple[OtherShip, ...], Field(max_length=MOST_OTHERS)]


@dataclass(frozen=True, slots=True)
class Hunter:
    """A hunter who has left her timetable, or has been shaken off."""

    id: Id
    at: Position
    no_scent_through: VoyageDay = 0
    # Those that she hunted under.
    orders: Title = ""


@dataclass(frozen=True, slots=True)
class Stint:
    """A ship under one set of orders, from the dawn of one day to that of another."""

    ship: OtherShip
    begins: int
    ends: int | None = None
