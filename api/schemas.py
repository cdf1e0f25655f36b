"""What the API sends and takes. Distances are in miles, whatever the campaign's unit."""

from datetime import date
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from hazards.engine import limits
from hazards.engine.limits import Hp, Id, Name
from hazards.engine.pauses import LEAST_TOTAL, MOST_TOTAL
from hazards.engine.ship import ShipPart
from voyages import limits as voyage_limits
from voyages.log.fleet import ListedVoyage
from voyages.log.types import Condition, Fix


class ShipOut(BaseModel):
    name: str
    at_sea: bool
    fate: str
    hands: int
    mood: str
    components: list[ShipPart]
    voyages: list[ListedVoyage] = Field(description="Newest first.")


class RollOut(BaseModel):
    key: str
    post: str
    officer: str
    skill: str
    dice: str
    total: int | None


class CallOut(BaseModel):
    id: str
    kind: str
    name: str
    dc: int | None
    rolls: list[RollOut]


class VoyageOut(BaseModel):
    id: int
    ship: str
    origin: str
    destination: str
    condition: Condition
    call: CallOut | None = Field(description="What the day has stopped to ask, if anything.")


class NoteOut(BaseModel):
    kind: str
    title: str
    text: str
    secret: bool


class DayOut(BaseModel):
    day: int
    date: str
    headline: str
    story: str
    figures: str
    position: Fix | None
    notes: list[NoteOut]


class LogOut(BaseModel):
    days: list[DayOut] = Field(description="Newest first.")
    before: int | None = Field(description="What to ask for next, or null on the last page.")


class PlaceOut(BaseModel):
    name: str
    kind: str
    note: str
    east: float
    north: float
    radius: float = Field(description="Above 0 for a rumour, which lies somewhere in that circle.")


class AimOut(BaseModel):
    title: str
    status: str
    secret: bool
    reward: float
    days_left: int | None


class CounterOut(BaseModel):
    id: int | None = Field(description="For a GM's key only.")
    name: str
    value: int
    top: int
    secret: bool


class StakesOut(BaseModel):
    aims: list[AimOut]
    counters: list[CounterOut]


class RecapOut(BaseModel):
    number: int
    played_on: date
    title: str
    text: str
    published: bool


class Sent(BaseModel):
    # A misspelt field must not pass for one that was left out.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class NoteIn(Sent):
    text: str = Field(min_length=1, max_length=voyage_limits.NOTE_LENGTH, pattern=r"^[^\x00]*$")
    secret: bool = False
    day: int | None = Field(None, ge=0, le=limits.DAYS, description="Today, if left out.")


class IncidentIn(Sent):
    title: Name
    damage: str | int | None = Field(None, examples=["3d10"])
    damage_type: Name = "bludgeoning"
    components: list[Id] = Field([], description="With none, damage goes to the hull.")
    repair: Hp = 0
    quality: int = 0
    hands: int = 0
    miles: float = 0
    food: float = 0
    water: float = 0
    gold: float = 0


class AnswerIn(Sent):
    call: str
    key: str | None = Field(None, description="Left out, the app rolls the rest and goes on.")
    die: int | None = Field(None, description="With no die and no total, the app rolls this one.")
    total: int | None = Field(None, ge=LEAST_TOTAL, le=MOST_TOTAL)

    @model_validator(mode="after")
    def _one_figure_for_one_roll(self) -> Self:
        if (self.die is not None) + (self.total is not None) > (self.key is not None):
            raise ValueError("Give a roll's key, with its die or its total but not both.")
        return self


class MoveIn(Sent):
    by: int
