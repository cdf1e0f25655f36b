"""What a scenario file holds, and the reading of one. docs/scenarios.md describes the format."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
    with_config,
)
from pydantic.dataclasses import dataclass as validated

from common.seasons import SEASON_DAYS, Season
from hazards.engine import commands as do
from hazards.engine import limits
from hazards.engine.almanac import Waters
from hazards.engine.crew import STARTING_QUALITY, USUAL_BONUS, USUAL_SEAMANSHIP, PersonState
from hazards.engine.decoding import decode
from hazards.engine.faults import Fault, FaultyFile, faults_in
from hazards.engine.land.shape import MOST_CORNERS
from hazards.engine.lanes import MOST_LANES
from hazards.engine.limits import (
    Armour,
    Bearing,
    Bonus,
    Hands,
    Hp,
    Id,
    Loyalty,
    Name,
    Quality,
    Seamanship,
    Seaworthiness,
    Text,
    Title,
)
from hazards.engine.others import MOST_OTHERS
from hazards.engine.places import MOST_PLACES, PlaceKind, Range
from hazards.engine.pursuit import ChaseAim
from hazards.engine.route import Compass, Coordinate, TypedLeg
from hazards.engine.rules.shore import Keep
from hazards.engine.scenarios.others import LaneAtStart, OtherAtStart
from hazards.engine.ship import Hold
from hazards.engine.state import Options, Status

MOST_BYTES = 5_000_000

Legs = Annotated[list[TypedLeg], Field(min_length=1, max_length=limits.LEGS)]
Miles = Annotated[float, Field(ge=-limits.MILES, le=limits.MILES)]
Point = tuple[Miles, Miles]
Ring = Annotated[list[Point], Field(min_length=3)]
# 7, 7.0 and "7" are one seed.
Seed = Annotated[Text, BeforeValidator(lambda seed: str(seed).removesuffix(".0"))]
# An id, but taken as any name, so that a wrong one is answered with those to choose from.
Choice = Name


def _as_shown(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("a die shows a number")
    # The "00" of a pair of percentile dice is a hundred.
    return 100 if value == "00" else value


Shown = Annotated[int, BeforeValidator(_as_shown)]


@with_config(limits.STRICT)
@dataclass(frozen=True, kw_only=True)
class Rules:
    hazards: Text = "standard"
    sailing: Literal["pace", "wind"] | None = None
    options: Options = field(default_factory=Options)


@dataclass(frozen=True, kw_only=True)
class ShipAtStart:
    preset: Choice
    hp: dict[Choice, Hp] = field(default_factory=dict)
    armour: Armour | None = None
    seaworthiness: Seaworthiness | None = None


@dataclass(frozen=True, kw_only=True)
class PersonAtStart:
    name: Name | None = None
    title: Title = ""
    is_player: bool = False
    loyalty: Loyalty = 0
    state: PersonState = "fit"
    until: do.Until | None = None


@dataclass(frozen=True, kw_only=True)
class CrewAtStart:
    quality: Quality = STARTING_QUALITY
    hands: Hands | None = None
    bonus: Bonus = USUAL_BONUS
    seamanship: Seamanship = USUAL_SEAMANSHIP
    vacant: list[Choice] = field(default_factory=list)
    # By id. A post's id is its officer's, and any other is a named hand's.
    people: Annotated[dict[Id, PersonAtStart], Field(max_length=limits.OFFICERS - limits.POSTS)] = (
        field(default_factory=dict)
    )
    skills: dict[Choice, Annotated[dict[Choice, Bonus], Field(max_length=limits.SKILLS)]] = field(
        default_factory=dict
    )


@dataclass(frozen=True, kw_only=True)
class HiddenPlace:
    name: Name
    kind: PlaceKind = "anchorage"
    east: Coordinate = 0
    north: Coordinate = 0
    range: Range | None = None


@dataclass(frozen=True, kw_only=True)
class OnSighting:
    put_in: bool = False
    known: bool = True


@dataclass(frozen=True, kw_only=True)
class Expected:
    day: int | None = None
    status: Status | None = None
    quality: int | None = None
    hands: int | None = None
    hp: dict[Id, int] | None = None
    seaworthiness: int | None = None
    armour: int | None = None
    remaining: float | None = None
    east: float | None = None
    north: float | None = None
    hazards: list[Id] | None = None
    unused_dice: list[str] | None = None
    bound_for: Name | None = None
    food: float | None = None
    water: float | None = None
    purse: float | None = None
    wages_owed: float | None = None
    cargo: dict[Name, float] | None = None
    paid: dict[Id, float] | None = None
    encounter: Text | None = None
    states: dict[Id, PersonState] | None = None
    parties: list[Id] | None = None
    ringleader: Text | None = None
    grievance: Text | None = None
    sighted: list[Name] | None = None
    landfall: bool | None = None
    season: Season | None = None
    climate: Id | None = None
    route: list[Point] | None = None
    in_sight: list[Name] | None = None
    others: dict[Name, Point] | None = None
    gap: int | None = None
    chase: Literal["on", "alongside", "escaped"] | None = None


@dataclass(frozen=True, kw_only=True)
class ChangeOptions:
    """Names only the options that change."""

    do: Literal["set_options"]
    options: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class ChangeRoute:
    """Its legs are plotted from wherever she then is."""

    do: Literal["reroute"]
    legs: Legs


@dataclass(frozen=True, kw_only=True)
class Plot:
    """A new route round the land, to a harbour at that point."""

    do: Literal["plot"]
    to: Point
    keep: Keep = "shortest"


@dataclass(frozen=True, kw_only=True)
class ChaseWith:
    do: Literal["chase"]
    aim: ChaseAim
    # None is the ship that she has stopped for.
    other: Annotated[Name | None, Field(alias="with")] = None


@dataclass(frozen=True, kw_only=True)
class Winter:
    """She lies at anchor until spring, or until something needs the GM."""

    do: Literal["winter"]


@dataclass(frozen=True, kw_only=True)
class ChangeRules:
    do: Literal["adopt_rules"]
    hazards: Text


Order = Annotated[
    do.Day
    | do.Anchor
    | do.AnchorDay
    | do.Steer
    | do.EndMutiny
    | do.EndSwamping
    | do.EndWreck
    | do.PortDay
    | do.Refit
    | do.Trade
    | do.BuyComponent
    | do.SellComponent
    | do.SellPrize
    | do.TakeWork
    | do.Hear
    | do.Buy
    | do.Sell
    | do.ShareOut
    | do.Appoint
    | do.AmendOfficer
    | do.SetState
    | do.NameTheLost
    | do.Incident
    | do.FaceHazard
    | do.CallOff
    | do.EndInPort
    | ChangeOptions
    | ChangeRoute
    | ChaseWith
    | do.ChaseRound
    | do.EndChase
    | do.Speak
    | Plot
    | Winter
    | ChangeRules,
    Field(discriminator="do"),
]


@validated(frozen=True, kw_only=True, config=limits.STRICT)
class ScenarioStep:
    order: Order
    dice: dict[str, Shown] = field(default_factory=dict)
    sightings: dict[Name, OnSighting] = field(default_factory=dict)
    stop_for: Name | None = None
    expect: Expected = field(default_factory=Expected)

    @model_validator(mode="before")
    @classmethod
    def _gather_the_order(cls, step: Any) -> Any:
        """In the file, the fields of the order stand beside the step's own."""
        if not isinstance(step, dict):
            return step
        order = dict(step)
        if isinstance(kind := order.get("hazard"), str) and kind != "none":
            order["hazard"] = {"kind": kind}
        names = ("dice", "sightings", "stop_for", "expect")
        own = {key: order.pop(key) for key in names if key in step}
        return own | {"order": order}


@validated(frozen=True, kw_only=True, config=limits.STRICT)
class Scenario:
    name: Text | None = None
    seed: Seed = "0"
    rules: Rules = field(default_factory=Rules)
    ship: ShipAtStart
    crew: CrewAtStart = field(default_factory=CrewAtStart)
    hold: Hold = field(default_factory=Hold)
    distance: Annotated[float, Field(gt=0, le=limits.MILES)] | None = None
    legs: Legs | None = None
    heading: Bearing | None = None
    climate: Choice | None = None
    prevailing: Compass | None = None
    places: Annotated[list[HiddenPlace], Field(max_length=MOST_PLACES)] = field(
        default_factory=list
    )
    others: Annotated[list[OtherAtStart], Field(max_length=MOST_OTHERS)] = field(
        default_factory=list
    )
    lanes: Annotated[list[LaneAtStart], Field(max_length=MOST_LANES)] = field(default_factory=list)
    land: list[Ring] | None = None
    waters: Waters = "temperate"
    # It begins on day 1.
    season: Season = "spring"
    season_days: Annotated[int, Field(ge=1, le=limits.DAYS)] = SEASON_DAYS
    steps: Annotated[list[ScenarioStep], Field(max_length=2 * limits.DAYS)] = field(
        default_factory=list
    )

    def __post_init__(self) -> None:
        if [self.distance, self.legs, self.heading].count(None) != 2:
            raise ValueError("give either “distance” or “legs”, or else a “heading”")
        if sum(map(len, self.land or ())) > MOST_CORNERS:
            raise ValueError(f"“land” can have at most {MOST_CORNERS:,} corners")
        names = {place.name for place in self.places}
        if len(names) < len(self.places):
            raise ValueError("two places have the same name")
        if unknown := {name for step in self.steps for name in step.sightings} - names:
            raise ValueError(f"“sightings” names “{min(unknown)}”, which is not among “places”")
        ships = {other.name for other in self.others}
        if len(ships) < len(self.others):
            raise ValueError("two of “others” have the same name")
        for step in self.steps:
            if isinstance(step.order, ChaseWith) and step.order.other not in (None, *ships):
                raise ValueError(f"“with” names “{step.order.other}”, which is not among “others”")


_SCENARIO = TypeAdapter(Scenario)


def read_scenarios(text: str | bytes) -> list[Scenario]:
    """The scenarios in a JSON file, or FaultyFile."""
    if len(text) > MOST_BYTES:
        raise FaultyFile.at((), f"A scenario file can be at most {MOST_BYTES // 10**6} MB.")
    try:
        data = json.loads(text if isinstance(text, str) else decode(text))
    except RecursionError:
        raise FaultyFile.at((), "This is nested too deeply to be a scenario.") from None
    except ValueError as error:
        raise FaultyFile.at((), f"This is not JSON: {error}") from None
    if data == []:
        raise FaultyFile.at((), "This list holds no scenario.")
    scenarios = []
    for number, each in enumerate(data if isinstance(data, list) else [data]):
        try:
            scenarios.append(_SCENARIO.validate_python(each))
        except ValidationError as error:
            faults = faults_in(error, each)
            raise FaultyFile(
                Fault(("scenarios", number, *fault.path), fault.message) for fault in faults
            ) from None
    return scenarios
