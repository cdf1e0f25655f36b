"""What a logbook gives out. None of it leads back to a row, so nothing can leak through it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hazards.engine.almanac import Clime
from hazards.engine.cargo import Lot
from hazards.engine.crew import Person
from hazards.engine.events import Event
from hazards.engine.pauses import Call
from hazards.engine.records import Roll
from hazards.engine.route import Route
from hazards.engine.rules.stores import Provisions
from hazards.engine.ship import ShipState
from hazards.engine.state import Options, Point, Status
from voyages.log.meeting import SeenMeeting
from voyages.log.telling import Telling

WritingKind = Literal[
    "public", "entry", "gm", "plan", "cause", "encounter", "quarrel", "ringleader", "aside"
]


@dataclass(frozen=True, slots=True)
class Masthead:
    campaign: str
    ship: str
    rig: str
    origin: str
    destination: str
    rules: str
    for_gm: bool


@dataclass(frozen=True, slots=True)
class Writing:
    """`entry`, `cause` and `encounter` are plain text. The rest are Markdown."""

    kind: WritingKind
    text: str
    # An entry's author, or an encounter's name.
    title: str = ""
    # Only in the GM's copy: how to ask for this one, and whether the players can see it.
    handle: str = ""
    revealed: bool = True

    @property
    def is_markdown(self) -> bool:
        return self.kind in ("public", "gm", "plan")

    @property
    def is_secret(self) -> bool:
        return bool(self.handle) and self.kind not in ("public", "entry")

    @property
    def gives_names(self) -> bool:
        return self.kind in ("quarrel", "ringleader")

    @property
    def can_be_overridden(self) -> bool:
        return self.gives_names or self.kind == "cause"

    @property
    def label(self) -> str:
        if self.kind == "encounter":
            return f"Encounter: {self.title}"
        if self.kind == "aside":
            return "For the GM alone"
        labels = {"public": "Note", "gm": "GM’s note", "plan": "GM’s note", "cause": "The cause"}
        return labels.get(self.kind, self.title)


@dataclass(frozen=True, slots=True)
class Fix:
    """Where she stood, and how, at the end of a day."""

    day: int
    x: float
    y: float
    sailed: float
    remaining: float
    hull: int
    hands: int
    mood: str
    quality: int | None


@dataclass(frozen=True, slots=True)
class OwnWords:
    """The GM's own words for a day. Where either is "", the log's stand."""

    headline: str
    story: str
    # The day has changed since they were written.
    is_outdated: bool
    # As stored, until `ties.follow_rewrite` has applied them.
    ties: list[dict[str, Any]] | None = None


@dataclass(slots=True)
class LogDay:
    """A day that was undone has only its writings, and one that is under way has no fix yet."""

    day: int
    date: str = ""
    fix: Fix | None = None
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)
    telling: Telling | None = None
    rewrite: OwnWords | None = None
    for_gm: bool = False


@dataclass(frozen=True, slots=True)
class SeenWind:
    """With DCs hidden, a storm's wind has no strength, and its band is just "Storm"."""

    strength: int | None
    band: str
    blows_from: str
    bearing: int
    point: Point


@dataclass(frozen=True, slots=True)
class Mate:
    """An officer, with the names of their posts."""

    officer: Person
    posts: list[str]
    # What these rules have them roll, such as "+4 to +7" or "70%". Blank if nothing.
    rolls: str = ""
    # The day on which they will be fit again.
    back_on: int | None = None

    @property
    def is_prominent(self) -> bool:
        """An officer or a player's character, who is still alive."""
        return bool(self.posts or self.officer.is_player) and self.officer.state != "dead"

    @property
    def role(self) -> str:
        return ", ".join(self.posts) or self.officer.title

    @property
    def standing(self) -> str:
        """Such as "hurt until day 5", or "" for the fit."""
        until = f" until day {self.back_on}" if self.back_on else ""
        return "" if self.officer.is_fit else self.officer.state.replace("_", " ") + until


@dataclass(frozen=True, slots=True)
class Condition:
    """How she stands. A figure that is hidden or switched off is None."""

    day: int
    date: str
    status: Status
    ended: bool
    options: Options
    ship: ShipState
    route: Route
    # Its name, if she lies at one that has any.
    anchorage: str
    hands: int
    mood: str
    quality: int | None
    boosts: int | None
    officers: list[Mate]
    vacant: list[tuple[str, str]]
    hazards: list[tuple[str, int | None]]
    wind: SeenWind | None
    provisions: Provisions | None
    purse: float | None
    wages_owed: float | None
    # Below this quality there is a daily mutiny check.
    mutiny_line: int = 0
    may_mutiny: bool = True
    harbour_days: int = 0
    cargo: list[Lot] | None = None
    cargo_room: float | None = None
    clime: Clime | None = None
    meeting: SeenMeeting | None = None

    @property
    def others(self) -> list[Mate]:
        return [mate for mate in self.officers if not mate.is_prominent]


@dataclass(frozen=True, slots=True)
class UnderWay:
    """A step that is waiting. Players get no `call` when it is one that they may not see."""

    so_far: LogDay
    condition: Condition
    call: Call | None
    # What a player's answer carries, to say which step it is for.
    ticket: int | None = None


@dataclass(frozen=True, slots=True)
class Totals:
    days: int = 0
    miles: float = 0
    damage: int = 0
    hands_lost: int = 0
    mutinies: int = 0
    hazards: int = 0
    harbour_days: int = 0
