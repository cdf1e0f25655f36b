"""The figures of a chase."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from hazards.engine.limits import Dc, Id, Pace, Percent
from hazards.engine.packs.tables import PackDice, Source

Figure = Annotated[int, Field(ge=0, le=100)]
# The track must fit a phone.
MOST_GAP = 12


@dataclass(frozen=True, kw_only=True)
class Straining:
    """A gambit whose failure damages her."""

    post: Id
    skill: Id
    damage: PackDice


@dataclass(frozen=True, kw_only=True)
class Driving:
    post: Id
    skill: Id
    loss: Figure


@dataclass(frozen=True, kw_only=True)
class Ruse:
    skill: Id
    penalty: Figure


@dataclass(frozen=True, kw_only=True)
class Lightening:
    # How full her hold must be, and how much of each lot goes overboard.
    laden_percent: Percent
    thrown_percent: Percent
    bonus: Figure


@dataclass(frozen=True, kw_only=True)
class ChaseRules:
    gap: Annotated[int, Field(ge=1, le=MOST_GAP)]
    escape_gap: Annotated[int, Field(ge=2, le=MOST_GAP)]
    rounds: Annotated[int, Field(ge=1, le=30)]
    # The captain's.
    skill: Id
    # Each so many miles a day by which one ship is the faster are worth 1, up to `most_edge`.
    pace_step: Annotated[Pace, Field(ge=1)]
    most_edge: Figure
    overladen_percent: Percent
    # A win by so much moves the gap twice.
    margin: Annotated[int, Field(ge=1, le=100)]
    scentless_days: Figure
    gambit_dc: Dc
    gambit_bonus: Figure
    crowd_sail: Straining
    shoals: Straining
    drive: Driving
    ruse: Ruse
    lighten: Lightening
    source: Source = "house"

    def __post_init__(self) -> None:
        if self.gap >= self.escape_gap:
            raise ValueError("a chase must start at less than the gap at which the quarry escapes")
