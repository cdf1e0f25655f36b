"""Everything that the rules know of a voyage between two steps."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, with_config

from hazards.engine import limits
from hazards.engine.almanac import Clime
from hazards.engine.copying import shallow_copy
from hazards.engine.crew import CrewState
from hazards.engine.limits import Count, Dc, Id, Name, Strength, Text
from hazards.engine.others import MOST_OTHERS, Hunter, OtherShip
from hazards.engine.packs.schema import Tie
from hazards.engine.places import MOST_PLACES
from hazards.engine.pursuit import Pursuit, Terms
from hazards.engine.route import OPEN_SEA, Compass, Coordinate, Leg, Route, compass
from hazards.engine.sheet import Room, Sheet
from hazards.engine.ship import Hold, ShipState

Status = Literal[
    "at_sea",
    "at_anchor",
    "in_port",
    "mutiny",
    "swamped",
    "wrecked",
    "arrived",
    "seized",
    "sold",
    "called_off",
]
Point = Literal["head", "half", "quarter", "before"]
# Of a Seamanship roll.
Outcome = Literal["critical", "success", "failure", "fumble"]
Effort = Literal["steady", "press", "careful"]
MOST_FORAGED = 100
MOST_GRUDGES = 2 * limits.QUALITY
SWITCHES = (
    "route",
    "ports",
    "stores",
    "wages",
    "cargo",
    "heave_to",
    "encounters",
    "navigation",
    "short_handed",
    "drift",
    "seasons",
)


@dataclass(frozen=True, slots=True)
class Options:
    sailing: Literal["pace", "wind"] = "pace"
    climate: Id = "temperate"
    prevailing: Compass = "S"
    hours: Annotated[int, Field(ge=1, le=24)] = 12
    seamanship: Literal["minus_wind", "plain"] = "minus_wind"
    percentile: Literal["rq3", "mythras"] = "rq3"
    wind_damage: Literal["lost_roll", "any_failure", "never"] = "lost_roll"
    confirm_fumble: bool = False
    # None leaves ties to the pack.
    tie: Tie | None = None

    # Standing orders.
    morale: bool = True
    repair: bool = True
    half_rations: bool = False
    pay_wages: bool = True

    # The switches of the long voyage.
    route: bool = False
    ports: bool = False
    stores: bool = False
    wages: bool = False
    heave_to: bool = False
    encounters: bool = False
    navigation: bool = False
    short_handed: bool = False

    # Under pace, the wind is found and told, and changes nothing.
    weather: bool = False

    # The skipper's standing orders, for Sail on and forecasts. The last two need a coastal leg.
    reef_from: Strength | None = None
    shelter_from: Strength | None = None
    anchor_to_repair: bool = False

    # The hold, markets and shares.
    cargo: bool = False

    # A standing order, under pace.
    effort: Effort = "steady"
    # In clear weather a failed navigation roll takes her only a little off her course.
    drift: bool = False
    seasons: bool = False

    @property
    def keeps_purse(self) -> bool:
        return self.wages or self.cargo

    @property
    def finds_wind(self) -> bool:
        return self.sailing == "wind" or self.weather


@dataclass(frozen=True, slots=True)
class Running:
    kind: Id
    dc: Dc
    # None for a hazard that lasts until a result ends it.
    last_day: Count | None = None


@dataclass(frozen=True, slots=True)
class Weather:
    """What was last rolled, which may hold tomorrow. `band` counts from 0."""

    band: Count
    blows_from: Compass


@dataclass(frozen=True, slots=True)
class Wind:
    strength: Strength
    band: Name
    bearing: Annotated[float, Field(ge=0, le=360)]
    point: Point
    # A hazard that raises the wind is running, so the strength hints at its DC.
    stormy: bool = False

    @property
    def blows_from(self) -> Compass:
        return compass(self.bearing)


@dataclass(frozen=True, slots=True)
class Want:
    """How many days in a row the crew has gone short."""

    half_rations: Count = 0
    food: Count = 0
    water: Count = 0


@dataclass(frozen=True, slots=True)
class Anchorage:
    place: Name | None = None
    # Standing orders keep her here until she is whole.
    repairing: bool = False


@dataclass(frozen=True, slots=True)
class Foraged:
    """The ground about an anchorage, which gives less for each of the `days` spent on it."""

    x: Coordinate
    y: Coordinate
    days: Count
    days_away: Count = 0


@dataclass(frozen=True, slots=True)
class Sailer:
    """All that decides one ship's run in a given wind."""

    sails: limits.Pace
    whole_sails: limits.Pace
    oars: limits.Pace
    slowed: bool


Consorts = Annotated[tuple[Sailer, ...], Field(max_length=limits.SHIPS_IN_COMPANY - 1)]


@dataclass(frozen=True, slots=True)
class Company:
    # The same in every ship of the company.
    key: Id
    is_flagship: bool = False
    # A flagship's consorts, as they stood at the last dawn.
    consorts: Consorts = ()


@with_config(limits.STRICT)
@dataclass(slots=True)
class State:
    ship: ShipState
    crew: CrewState
    route: Route
    options: Options = Options()
    hold: Hold = field(default_factory=Hold)
    day: Annotated[int, Field(ge=0, le=2 * limits.DAYS)] = 0
    status: Status = "at_sea"
    # A wreck is not the end until the GM says so.
    ended: bool = False
    hazards: list[Running] = field(default_factory=list)
    weather: Weather | None = None
    wind: Wind | None = None
    want: Want = Want()
    refit_days: Count = 0
    # What a wreck broke in on, and she goes back to if she is saved.
    before_wreck: Status = "at_sea"
    # It outlasts a mutiny or a wreck there, so that she is still at anchor afterwards.
    anchorage: Anchorage | None = None
    # Places that she has sighted and is still in range of, which do not stop her again.
    in_sight: Annotated[tuple[Id, ...], Field(max_length=MOST_PLACES)] = ()
    # Days that she has lain in harbour since she arrived. They count in `day` too.
    harbour_days: Count = 0
    recovered: bool = False
    # None unless cargo is on, or a correction has changed it and Undo needs it.
    room: Room | None = None
    company: Company | None = None
    # How many days running she has pressed on.
    days_pressed: Count = 0
    # As she was last told it. It counts only with seasons on.
    clime: Clime | None = None
    foraged: Annotated[tuple[Foraged, ...], Field(max_length=MOST_FORAGED)] = ()
    # The ship that she has stopped for, or is alongside, until the next dawn.
    stopped_for: OtherShip | None = None
    chase: Pursuit | None = None
    terms: Terms = ""
    # How many have begun on this voyage.
    chases: Count = 0
    hunters: Annotated[tuple[Hunter, ...], Field(max_length=MOST_OTHERS)] = ()
    # The other ships that she met today, and will not meet tomorrow.
    met_today: Annotated[tuple[Id, ...], Field(max_length=2 * MOST_OTHERS)] = ()

    @property
    def is_consort(self) -> bool:
        return self.company is not None and not self.company.is_flagship

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.ship, self.crew, self.hold)

    @property
    def in_port(self) -> bool:
        return self.status in ("in_port", "arrived")

    @property
    def whereabouts(self) -> str:
        """The name of the place where she lies, if she lies at any."""
        route = self.route
        last = route.legs[route.passed - 1] if route.passed else Leg(route.origin, 0, 0)
        if self.anchorage and self.anchorage.place:
            return self.anchorage.place
        return last.to if (last.x, last.y) == (route.x, route.y) else OPEN_SEA

    @property
    def fate(self) -> str:
        """How the party lost her, or ""."""
        lost = self.ended and self.status in ("wrecked", "seized", "sold") and not self.recovered
        return self.status if lost else ""

    # What cost each point of quality that the crew has not won back, oldest first.
    grudges: Annotated[tuple[Text, ...], Field(max_length=MOST_GRUDGES)] = ()
    # Hands lost today to whom the GM has given no name.
    nameless_lost: Count = 0

    @property
    def untroubled_status(self) -> Status:
        return "at_anchor" if self.anchorage else "at_sea"

    @property
    def awaits_word(self) -> bool:
        return not self.ended and self.status in ("mutiny", "swamped", "wrecked")

    def leave_other(self) -> None:
        self.stopped_for, self.chase, self.terms = None, None, ""

    def running(self, kind: str) -> Running | None:
        return next((hazard for hazard in self.hazards if hazard.kind == kind), None)

    def copy(self) -> "State":
        # Officers and legs are shared: the engine replaces them and never changes one.
        state = shallow_copy(self)
        ship, crew = state.ship, state.crew = shallow_copy(self.ship), shallow_copy(self.crew)
        ship.components = [shallow_copy(part) for part in ship.components]
        crew.officers, crew.boosts = [*crew.officers], [*crew.boosts]
        state.route, state.hold = shallow_copy(self.route), shallow_copy(self.hold)
        state.hazards = [*self.hazards]
        return state
