"""What every event has. A kind of event is a subclass, and its class says all about it."""

from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    dataclass_transform,
    get_args,
)

from pydantic import Field

from hazards.engine.packs.schema import Pack

# Beyond anything that the engine's limits can add up to, and still safe to do sums with.
LARGEST = 10**13

Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Words = Annotated[str, Field(max_length=2_000)]

# A correction changes the ship's figures or her rules, and is no part of her story.
Topic = Literal["damage", "crew", "money", "correction"]


class Visibility(Enum):
    PUBLIC = auto()
    TELLS_DC = auto()
    TELLS_QUALITY = auto()
    GM_ONLY = auto()


# Every field of an event is one of these. A figure that players may not see is None in their copy.
T = TypeVar("T")
Public = Annotated[T, Visibility.PUBLIC]
TellsDc = Annotated[T | None, Visibility.TELLS_DC]
TellsQuality = Annotated[T | None, Visibility.TELLS_QUALITY]
GmOnly = Annotated[T | None, Visibility.GM_ONLY]


@dataclass(frozen=True, slots=True)
class Secrecy:
    """What a voyage keeps from its players, and the rules that give their words for it."""

    pack: Pack
    hides_dcs: bool = False
    hides_quality: bool = False

    def allows(self, visibility: Visibility) -> bool:
        return (
            visibility is Visibility.PUBLIC
            or (visibility is Visibility.TELLS_DC and not self.hides_dcs)
            or (visibility is Visibility.TELLS_QUALITY and not self.hides_quality)
        )


class ChartMark(NamedTuple):
    # The id of a symbol. One that the chart does not know is drawn as "other".
    sign: str
    name: str


KINDS: dict[str, type["Event"]] = {}


def _visibility(event: type, name: str, annotation: object) -> Visibility:
    for each in get_args(annotation):
        if isinstance(each, Visibility):
            return each
    raise TypeError(
        f"{event.__name__}.{name} must say who sees it: Public, TellsDc, TellsQuality or GmOnly."
    )


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Event:
    """A fact of a voyage. Players see nothing of it unless it is a `PublicEvent`.

    It carries every name that it needs, so that telling it needs no pack and no ship. A field that
    is added to a released event needs a default, which stored events then have.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    kind: ClassVar[str]
    about: ClassVar[tuple[Topic, ...]] = ()
    visibility: ClassVar[dict[str, Visibility]]

    def __init_subclass__(cls, kind: str = "", about: tuple[Topic, ...] = ()) -> None:
        """A class with no `kind` is only a base for others."""
        dataclass(frozen=True, kw_only=True)(cls)
        cls.visibility = {each.name: _visibility(cls, each.name, each.type) for each in fields(cls)}
        cls.about = about or cls.about
        if kind:
            if KINDS.setdefault(kind, cls) is not cls:
                raise TypeError(f"There is already an event of the kind “{kind}”.")
            cls.kind = kind

    @property
    def figures(self) -> dict[str, Any]:
        """Its fields as they are stored, without any that are hidden."""
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None or self.visibility[name] is Visibility.PUBLIC
        }

    @classmethod
    def required_figures(cls) -> Iterator[str]:
        return (
            each.name for each in fields(cls) if each.default is MISSING is each.default_factory
        )

    def for_players(self, secrecy: Secrecy) -> "Event | None":
        return None

    def is_about(self, topic: Topic, pack: Pack) -> bool:
        """An event can narrow its class's `about`, but never add to it."""
        return topic in self.about

    def is_routine(self, *, in_port: bool) -> bool:
        """A day that holds nothing but routine is quiet, and the log folds it away."""
        return False

    def headline(self) -> str:
        return ""

    def chart_mark(self) -> ChartMark | None:
        return None

    def reason_to_stop(self) -> str:
        """Why Sail on should stop for it, to follow "Stopped on day 3:"."""
        return ""


class PublicEvent(Event):
    """Players see that it happened, with those figures that its fields allow."""

    def for_players(self, secrecy: Secrecy) -> Event | None:
        shown = self.visibility.items()
        return type(self)(
            **{name: getattr(self, name) if secrecy.allows(it) else None for name, it in shown}
        )


class Secret(Event):
    """Words that players see once the GM reveals them. The log shows them as a note."""

    name: Public[Words]
    text: Public[Words]
