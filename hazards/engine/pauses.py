"""Where a step stops for the table, and what the table has said so far."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, with_config

from hazards.engine import limits
from hazards.engine.commands import Change
from hazards.engine.dice import MOST_LETTERS
from hazards.engine.limits import Bonus, Dc, Id, Loyalty, Name, Text
from hazards.engine.others import OtherShip, Response
from hazards.engine.places import PlaceKind
from hazards.engine.records import Edge, Roll
from hazards.engine.route import Compass

Pause = Literal["never", "players", "checks", "officers", "all"]
MOST_REDRAWS = 200
LEAST_TOTAL, MOST_TOTAL = -100, 200
_IN_A_ROUND = re.compile(r"([^.]+)\.([0-9]+)\.(.+)")


@dataclass(frozen=True, slots=True)
class Answer:
    """The table's word on one roll. With no `value` and no `total`, the app rolls."""

    value: int | None = None
    total: Annotated[int, Field(ge=LEAST_TOTAL, le=MOST_TOTAL)] | None = None
    # The app was asked to roll this one at once, before the rest.
    rolled: bool = False
    edge: Edge = ""
    modifier: Bonus = 0
    stand_in: Id | None = None
    # The officer whose player answered, or "" for the GM.
    by: Id | Literal[""] = ""
    # What that player brought to this one roll. The app throws any dice that were `added`.
    own_edge: Edge = ""
    added: Annotated[str, Field(max_length=MOST_LETTERS)] = ""

    @property
    def thrown(self) -> bool:
        return self.rolled or self.value is not None or self.total is not None


_NO_ANSWER = Answer()


@dataclass(frozen=True, slots=True)
class Ruling:
    """The GM's word on one call."""

    dc: Dc | None = None
    volunteers: list[Id] | None = None
    ends: bool = False
    reason: Text = ""
    roll_on: bool = False
    # Of a place that she has sighted. For land, to put in is to end the run there.
    put_in: bool = False
    kept_secret: bool = False
    # Of an encounter: how often to draw again, or the one that the GM picked.
    redraws: Annotated[int, Field(ge=0, le=MOST_REDRAWS)] = 0
    encounter: Name | None = None
    # Of another ship. The `reason` is what the players are told of her.
    response: Response = "stand_on"
    recognised: bool = False


@with_config(limits.STRICT)
@dataclass(slots=True)
class Inputs:
    """All that the table has said in one step. Answers go by roll key, the rest by call id."""

    pause: Pause = "never"
    # And for sightings: a GM is there to be asked.
    stop_for_encounters: bool = False
    answers: dict[str, Answer] = field(default_factory=dict)
    rulings: dict[str, Ruling] = field(default_factory=dict)
    changes: dict[str, list[Change]] = field(default_factory=dict)
    # The calls that the table has finished with, in order.
    settled: list[str] = field(default_factory=list)
    # By person, where it is not 0. It is the GM's secret, and so is no part of the state.
    loyalty: dict[Id, Loyalty] = field(default_factory=dict)

    def answer(self, key: str) -> Answer:
        """A stand-in and advantage last from round to round, until the GM rules on a later one."""
        if (given := self.answers.get(key)) is not None:
            return given
        if self.answers and (match := _IN_A_ROUND.fullmatch(key)):
            hazard, round, duty = match.groups()
            for number in range(int(round), -1, -1):
                if earlier := self.answers.get(f"{hazard}.{number}.{duty}"):
                    return Answer(edge=earlier.edge, stand_in=earlier.stand_in)
                if f"{hazard}.{number}" in self.rulings:
                    break
        return _NO_ANSWER

    def lasting(self, hazards: Collection[str]) -> dict[str, Answer]:
        """The stand-ins and advantage that those hazards take into another day, as its round 0."""
        latest = {}
        for key in self.answers:
            if (match := _IN_A_ROUND.fullmatch(key)) and match[1] in hazards:
                hazard, duty = match[1], match[3]
                beyond = f"{hazard}.{limits.ROUNDS + 1}.{duty}"
                latest[f"{hazard}.0.{duty}"] = self.answer(beyond)
        return {key: answer for key, answer in latest.items() if answer != _NO_ANSWER}

    def reopen(self) -> str:
        """Asks the last settled call again, with its answers kept, and gives its id."""
        call_id = self.settled.pop()
        if ruling := self.rulings.get(call_id):
            self.rulings[call_id] = replace(ruling, ends=False, roll_on=False)
        return call_id


@dataclass(frozen=True, slots=True)
class Sighted:
    id: str
    # None for land or a ship, which is no place.
    kind: PlaceKind | None
    miles_run: float
    miles_off: float
    bearing: Compass


@dataclass(slots=True)
class Call:
    """The question at which a step has stopped."""

    id: str
    kind: Literal["group", "officer", "roll", "encounter", "sighting", "meeting"]
    rows: list[Roll] = field(default_factory=list)
    # The chance of each result, given the answers so far.
    odds: list[tuple[str, float]] = field(default_factory=list)
    hazard: str = ""
    name: str = ""
    text: str = ""
    dc: int | None = None
    round: int = 1
    has_rounds: bool = False
    # In an open muster, how many may volunteer.
    most_volunteers: int | None = None
    # Why the step has stopped although the GM said to roll on.
    why_asked: str = ""
    # At the mutiny check, the chance that the crew rises. It is part of the chance of failure.
    mutiny_chance: float | None = None
    sighted: Sighted | None = None
    other: OtherShip | None = None

    @property
    def answered(self) -> bool:
        return all(row.vacant or row.total is not None for row in self.rows)

    @property
    def cannot_be_won(self) -> bool:
        won = sum(chance for grade, chance in self.odds if grade.endswith("success"))
        return self.kind == "group" and not won


class Paused(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call
