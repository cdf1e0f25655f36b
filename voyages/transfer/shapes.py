"""The GM's JSON export, field by field. One part names another by its place in a list, from 0."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, AwareDatetime, Field, with_config

from campaigns.calendars import Calendar
from campaigns.models import COIN_LENGTH
from charts import limits as charts
from common.measures import UNITS
from common.refusals import Refusal
from common.words import listed
from hazards.engine import limits as engine
from hazards.engine.almanac import Waters
from hazards.engine.commands import Command, Day
from hazards.engine.crew import CrewState, Person
from hazards.engine.events.base import LARGEST
from hazards.engine.events.stored import AnyEvent
from hazards.engine.land.shape import Land
from hazards.engine.limits import Count, Hands, Id, Name, Stores
from hazards.engine.pauses import Inputs, Pause
from hazards.engine.places import MOST_PLACES
from hazards.engine.records import Roll
from hazards.engine.ship import Hold, ShipState
from hazards.engine.state import State
from hazards.services import MOST_PACKS
from voyages import limits

# Within a database's integer, with room left to count on.
_INTEGER = 2_100_000_000
_KEY_LENGTH = 120


def _check_roll(roll: Roll) -> Roll:
    given = (roll.plus, roll.value, roll.bonus, roll.modifier, roll.target, roll.total, *roll.faces)
    if any(abs(figure or 0) > LARGEST for figure in given):
        raise ValueError("a figure of this roll is too large")
    if not (1 <= roll.count <= _INTEGER and 1 <= roll.sides <= _INTEGER):
        raise ValueError("there are no such dice")
    if (roll.dice.count, roll.dice.sides, roll.dice.plus) != (roll.count, roll.sides, roll.plus):
        raise ValueError("its formula is not that of its dice")
    return roll


def _check_inputs(inputs: Inputs) -> Inputs:
    for key, answer in inputs.answers.items():
        if len(key) > _KEY_LENGTH or abs(answer.value or 0) > _INTEGER:
            raise ValueError(f"the answer to “{key[:40]}” is too large")
    return inputs


def _check_moment(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 9000:
        raise ValueError(f"nothing was written in the year {moment.year}")
    return moment


def _check_unit(unit: str) -> str:
    if unit not in UNITS:
        raise ValueError(f"the unit must be {listed(UNITS, 'or')}")
    return unit


T = TypeVar("T")
# A long file that is wrong all through is refused at its first fault.
Many = Annotated[list[T], Field(fail_fast=True)]
Moment = Annotated[AwareDatetime, AfterValidator(_check_moment)]
Tally = Annotated[int, Field(ge=0, le=_INTEGER)]
NoteText = Annotated[str, Field(max_length=limits.NOTE_LENGTH)]
MapSide = Annotated[int, Field(ge=1, le=charts.MAP_SIDE)]
Pixel = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Scale = Annotated[float, Field(ge=1 / LARGEST, le=LARGEST)]
# What files call a step's inputs.
_SLATE = Field(alias="slate")
CheckedInputs = Annotated[Inputs, AfterValidator(_check_inputs)]


@dataclass(slots=True)
class StepCopy:
    command: Command
    # One click took this step and the one before it, so one Undo takes both back.
    same_click: bool
    undone: bool
    rules: Count
    inputs: Annotated[CheckedInputs | None, _SLATE]
    events: Many[AnyEvent]
    rolls: Many[Annotated[Roll, AfterValidator(_check_roll)]]
    state: State


@dataclass
class PendingCopy:
    command: Command
    same_click: bool
    inputs: Annotated[CheckedInputs, _SLATE]


@dataclass
class NoteCopy:
    day: Count
    kind: Literal["public", "gm", "entry"]
    text: NoteText
    author: Name | Literal[""]
    author_key: Id | Literal[""]
    revealed: bool
    written_at: Moment


@dataclass
class PlanCopy:
    day: Annotated[Count, Field(ge=1)] | None
    mile: Annotated[float, Field(ge=0, le=LARGEST)] | None
    command: Day
    note: NoteText
    revealed: bool
    applied_on: Count | None

    def __post_init__(self) -> None:
        if self.day is None and self.mile is None:
            raise ValueError("a plan needs a day or a mile")


@dataclass(frozen=True)
class RevealCopy:
    day: Count
    digest: Annotated[str, Field(pattern="^[0-9a-f]{1,64}$")]


@dataclass
class PlacingCopy:
    map: Count
    x: Pixel
    y: Pixel
    miles_per_pixel: Scale
    shown_to_players: bool


@dataclass
class PlacingChangeCopy:
    step: Count
    other: PlacingCopy | None


@dataclass
class VoyageCopy:
    ship: Count
    seed: Annotated[str, Field(min_length=1, max_length=64)]
    fresh_dice: dict[Annotated[str, Field(pattern="^[0-9]{1,9}$")], Tally]
    # A built-in pack's name, a place among the house rules, or None if those are not in the file.
    rules_choice: Count | Id | None
    pause: Pause
    hide_dcs: bool
    hide_quality: bool
    show_dawn_wind: bool = field(default=False, kw_only=True)
    start_date: Annotated[int, Field(ge=-_INTEGER, le=_INTEGER)] | None
    # On the campaign's clock. Before version 3 there was none.
    start_day: Annotated[int, Field(ge=-(2**40), le=2**40)] | None = field(
        default=None, kw_only=True
    )
    days_off_clock: Tally = field(default=0, kw_only=True)
    archived_at: Moment | None
    revision: Tally
    # Nothing has touched the ship since this voyage's head.
    has_ship: bool
    placing: PlacingCopy | None
    rules: Many[str]
    steps: Annotated[Many[StepCopy], Field(min_length=1, max_length=limits.STEPS + 2)]
    pending: PendingCopy | None
    notes: Annotated[Many[NoteCopy], Field(max_length=limits.NOTES)]
    plans: Annotated[Many[PlanCopy], Field(max_length=limits.PLANS)]
    reveals: Many[RevealCopy]
    # Waiting steps that Redo would bring back, the next one last.
    undone_pauses: Annotated[Many[PendingCopy], Field(max_length=limits.UNDONE_PAUSES)] = field(
        default_factory=list
    )
    placing_changes: Many[PlacingChangeCopy] = field(default_factory=list)

    @property
    def head(self) -> StepCopy:
        """The last step that stands."""
        return next((step for step in reversed(self.steps) if not step.undone), self.steps[0])


@dataclass
class ShipCopy:
    ship: ShipState
    crew: CrewState
    hold: Hold
    # Former officers, whom an undo may bring back.
    ashore: Many[Person]
    preset: Id | Literal[""]
    berths: Hands
    cargo_tons: Stores
    fate: Literal["", "wrecked", "seized", "sold"]
    archived_at: Moment | None


@dataclass
class HouseRulesCopy:
    name: Name
    toml: str


@dataclass
class MapCopy:
    name: Name
    miles_per_pixel: Scale | None
    # Base64.
    jpeg: str = field(repr=False)
    # The width and height that points on it are measured in, if not the picture's.
    size: tuple[MapSide, MapSide] | None = None
    waters: Waters = "temperate"
    # The digest of one of the file's lands.
    land: str | None = None


@dataclass
class LandCopy:
    digest: str
    rings: Annotated[Many[Many[tuple[Pixel, Pixel]]], Field(repr=False)]

    def __post_init__(self) -> None:
        try:
            digest = self.land.digest
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        if digest != self.digest:
            raise ValueError("these rings are not those that the digest names")

    @property
    def land(self) -> Land:
        return Land(self.rings)


@dataclass
class PortCopy:
    name: Name
    map: Count | None
    x: Pixel | None
    y: Pixel | None

    def __post_init__(self) -> None:
        if self.map is not None and None in (self.x, self.y):
            raise ValueError("a port on a map needs an x and a y")


@dataclass
class MeasuresCopy:
    """How the campaign writes its figures. Those in the file are in miles, whatever it says."""

    unit: Annotated[str, AfterValidator(_check_unit)]
    coin: Annotated[Name, Field(max_length=COIN_LENGTH)]
    one_coin: Annotated[Name, Field(max_length=COIN_LENGTH)] | Literal[""]


@with_config(engine.STRICT)
@dataclass
class Export:
    format: str
    version: int
    copy: Literal["gm"]
    holds: Literal["voyage", "campaign"]
    # The campaign's. A voyage has none, so that she exports the same from any campaign.
    name: Name | None
    calendar: Calendar | None
    house_rules: Annotated[Many[HouseRulesCopy], Field(max_length=MOST_PACKS)]
    maps: Annotated[Many[MapCopy], Field(max_length=charts.MAPS + 1)]
    ports: Annotated[Many[PortCopy], Field(max_length=MOST_PLACES)]
    ships: Many[ShipCopy]
    voyages: Many[VoyageCopy]
    lands: Many[LandCopy] = field(default_factory=list)
    # Left out for miles and gp.
    measures: MeasuresCopy | None = None
    # Other apps' parts, by name. Once the file is read, each is in its own shape.
    parts: dict[str, Any] = field(default_factory=dict)

    def summary(self) -> dict[str, Any]:
        """What the file holds, for a preview or a dry run."""
        return {
            "holds": self.holds,
            "version": self.version,
            "campaign": self.name,
            "calendar": self.calendar is not None,
            "house_rules": [rules.name for rules in self.house_rules],
            "maps": [map.name for map in self.maps],
            "ports": len(self.ports),
            "ships": [_ship_summary(ship) for ship in self.ships],
            "voyages": [_voyage_summary(voyage) for voyage in self.voyages],
        }


def _ship_summary(copy: ShipCopy) -> dict[str, Any]:
    pace = copy.ship.pace(copy.crew.hands)
    return {
        "name": copy.ship.name,
        "pace": int(pace) if pace == int(pace) else pace,
        "hands": copy.crew.hands,
        "components": [
            {name: getattr(part, name) for name in ("name", "kind", "hp", "max_hp", "threshold")}
            for part in copy.ship.components
        ],
        "damage": copy.ship.damage,
        "officers": [officer.name for officer in copy.crew.officers],
    }


def _voyage_summary(voyage: VoyageCopy) -> dict[str, Any]:
    state = voyage.head.state
    return {
        "ship": state.ship.name,
        "origin": state.route.origin,
        "destination": state.route.destination,
        "day": state.day,
        "status": state.status,
        "waiting": voyage.pending is not None,
        "undone_steps": sum(step.undone for step in voyage.steps),
        "notes": len(voyage.notes),
        "plans": len(voyage.plans),
    }
