"""Aims, counters and plans as the rules know them. Their days are on the campaign's clock."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from hazards.engine.places import Landmark

MOST_TOP = 100
# Of the campaign's clock, which a calendar of many ages may set far from 0.
FURTHEST_DAY = 10**12

# An aim is "unopened" until a step that stands has opened it.
AimStatus = Literal["unopened", "open", "done", "failed"]
AimOutcome = Literal["open", "done", "failed"]
Top = Annotated[int, Field(ge=1, le=MOST_TOP)]
Pips = Annotated[int, Field(ge=0, le=MOST_TOP)]
Move = Annotated[int, Field(ge=-MOST_TOP, le=MOST_TOP)]
ClockDay = Annotated[int, Field(ge=-FURTHEST_DAY, le=FURTHEST_DAY)]


@dataclass(frozen=True, slots=True)
class Uncharted:
    """A place that is not on her map. She reaches it by a leg of its name, if it has one."""

    name: str = ""


@dataclass(slots=True, kw_only=True)
class AimState:
    key: str
    title: str
    secret: bool = False
    place: Landmark | Uncharted | None = None
    goods: str = ""
    tons: float = 0
    person: str = ""
    # The key of another ship.
    quarry: str = ""
    last_day: int | None = None
    # In place of a last day, until it is opened.
    days_allowed: int | None = None
    reward: float = 0

    status: AimStatus = "unopened"
    # How often its status has changed, which orders the steps of two ships.
    turn: int = 0
    caught: bool = False
    # The last day on which its terms came to be met.
    met_on: int | None = None


@dataclass(slots=True, kw_only=True)
class CounterState:
    key: str
    name: str
    top: int
    value: int = 0
    secret: bool = False
    # It rises by 1 every so many days, counted from `since`.
    every: int | None = None
    since: int = 0
    with_prizes: bool = False
    # The latest day on which it moved. No ship raises it for that day or an earlier one.
    moved_on: int = 0


@dataclass(slots=True, kw_only=True)
class PlanState:
    """It waits for one of a day, a mile, a place, a counter and an aim."""

    key: str
    # The whole of it in a sentence, for the GM's log.
    words: str = ""
    day: int | None = None
    mile: float | None = None
    place: Landmark | Uncharted | None = None
    counter: str = ""
    # The counter's value is to rise to this, or if `falling`, to fall to it.
    value: int = 0
    falling: bool = False
    aim: str = ""
    outcome: AimOutcome = "done"

    note: str = ""
    moves: str = ""
    by: int = 0
    opens: str = ""
    # It has a hazard, a wind or an encounter, which only a day at sea can bring.
    sets_a_day: bool = False

    fired: bool = False
    played: bool = False


@dataclass(slots=True)
class Stakes:
    """Each by its key, oldest first."""

    aims: dict[str, AimState] = field(default_factory=dict)
    counters: dict[str, CounterState] = field(default_factory=dict)
    plans: dict[str, PlanState] = field(default_factory=dict)
