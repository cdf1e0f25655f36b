"""A pack's table of traffic: the ships that the dice draw, on a lane or anywhere else."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AfterValidator, Field

from common.names import name_key
from hazards.engine.limits import Bonus, Name, Pace, Percent
from hazards.engine.packs.tables import Chance, PackDice
from hazards.engine.places import Range
from hazards.engine.presets import PRESETS

MOST_KINDS = 50
MOST_WEIGHT = 20
Listed = Annotated[list[Name], Field(max_length=50)]


def _a_preset(name: str) -> str:
    if name not in PRESETS:
        raise ValueError(f"this should be one of {', '.join(PRESETS)}")
    return name


@dataclass(frozen=True, kw_only=True)
class TrafficKind:
    name: Name
    weight: Annotated[int, Field(ge=1, le=MOST_WEIGHT)] = 1
    preset: Annotated[str, AfterValidator(_a_preset)]
    pace: Pace
    skill: Bonus
    hands: PackDice
    purse: PackDice
    # Of her cargo room, at most.
    laden_percent: Percent = 0
    # Sail on stops for her.
    hostile: bool = False
    # With none she carries what her port sends out.
    goods: Listed = field(default_factory=list)
    # With none she goes by the name of her kind.
    names: Listed = field(default_factory=list)
    # With none she flies her port's.
    flags: Listed = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Traffic(Chance):
    """The chance is that of a sail, on a day that ends within `range` of a lane."""

    range: Range
    # Each port has one of these.
    flags: Listed = field(default_factory=list)
    rows: Annotated[list[TrafficKind], Field(min_length=1, max_length=MOST_KINDS)]

    def kind(self, name: str) -> TrafficKind | None:
        return next((row for row in self.rows if name_key(row.name) == name_key(name)), None)
