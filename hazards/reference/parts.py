"""What a reference is made of, and the few turns of phrase that its chapters share."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from common.words import counted
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Duty, Pack
from hazards.engine.packs.tables import Chance, Source
from hazards.engine.state import Options


@dataclass(frozen=True)
class Rule:
    source: Source
    text: str


@dataclass(frozen=True)
class ReferenceTable:
    source: Source
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


Entry = Rule | ReferenceTable


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    entries: list[Entry]


@dataclass(frozen=True)
class ReferenceContext:
    """Which pack is being written out, for which voyage, and for whom."""

    pack: Pack
    voyage: Options | None
    for_players: bool

    @property
    def options(self) -> Options:
        return self.voyage or Options()

    @property
    def wind(self) -> bool:
        return self.voyage is None or self.voyage.sailing == "wind"

    @property
    def pace(self) -> bool:
        return self.voyage is None or self.voyage.sailing == "pace"

    def plays(self, switch: str) -> bool:
        return self.voyage is None or getattr(self.voyage, switch)

    def whose(self, usually: Source, *figures: str) -> Source:
        """A rule is the house's own once any figure in it, such as `port.hp_price`, is changed."""
        read = attrgetter(*figures)
        return usually if read(self.pack) == read(built_in("standard")) else "house"

    def post(self, post: str) -> str:
        return self.pack.posts[post].name.lower()

    def check(self, duty: Duty) -> str:
        return f"{duty.ability} ({self.pack.skill_name(duty.skill)})"


def published(text: str) -> Rule:
    return Rule("published", text)


def ruling(text: str) -> Rule:
    return Rule("ruling", text)


def how_often(chance: Chance) -> str:
    days = chance.die - chance.at_least + 1
    return f"{counted(days, 'day')} in {chance.die}" if days else "never"


def on_a_roll(chance: Chance) -> str:
    or_more = " or more" if chance.at_least < chance.die else ""
    return f"a d{chance.die} shows {chance.at_least}{or_more} ({how_often(chance)})"
