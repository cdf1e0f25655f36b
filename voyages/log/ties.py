"""Saved words that tell a secret are read only while the players' log still tells it.

A recap or a rewritten day keeps its text whole, with a `Tie` for each passage that rests on
something the GM could hide. `tying` makes those when the words are saved.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from hazards.engine.events import all_of
from hazards.engine.events.base import Words
from hazards.engine.events.cargo import LotEvent
from hazards.engine.events.people import Suspects
from hazards.engine.events.port import TalkHeard
from hazards.engine.limits import Count
from voyages.log.markup import without_markup
from voyages.log.places import PlaceNames
from voyages.log.types import LogDay, OwnWords, Writing
from voyages.log.words import capital, stopped
from voyages.models import Voyage

DCS, QUALITY = "dcs", "quality"
# Followed by its name.
PLACE = "place:"
# Followed by its key. Only a recap has these, and `recaps` says which are broken.
AIM = "aim:"

# A sentence, or what leads up to a colon.
_PASSAGE = re.compile(r"\S.*?(?:(?<=[.!?…:])[”’\")]*(?=\s)|(?=\s*$))", re.MULTILINE)


@dataclass(frozen=True)
class Tie:
    day: Count
    # One of the four above, or else a `digest` of what the day must show.
    secret: Words
    # A whole passage, or a place's name.
    words: Annotated[str, Field(min_length=1)]
    instead: str = ""
    # Only the GM can say whether these words give it away. Until then they are held back.
    in_doubt: bool = False

    @property
    def key(self) -> tuple[int, str, str]:
        return self.day, self.secret, self.words

    @property
    def place(self) -> str:
        return self.secret.removeprefix(PLACE) if self.secret.startswith(PLACE) else ""

    @property
    def aim(self) -> str:
        return self.secret.removeprefix(AIM) if self.secret.startswith(AIM) else ""

    @property
    def needs_its_day(self) -> bool:
        return not (self.place or self.aim or self.secret in (DCS, QUALITY))


def loaded(stored: list[dict[str, Any]] | None) -> list[Tie]:
    return [Tie(**each) for each in stored or ()]


def stored(ties: Iterable[Tie]) -> list[dict[str, Any]]:
    return [vars(tie) for tie in dict.fromkeys(ties)]


def passages(text: str) -> list[str]:
    return _PASSAGE.findall(text)


def bare(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.casefold())) or words


def digest(words: str) -> str:
    """It is stored, so the way that it is made must never change."""
    return hashlib.sha256(bare(words).encode()).hexdigest()[:16]


def naming(name: str) -> re.Pattern[str]:
    spelt = re.sub("['’]", "['’]", re.escape(name))
    return re.compile(rf"(?<!\w){spelt}(?!\w)", re.IGNORECASE)


def passages_naming(text: str, name: str) -> list[str]:
    """A name with a full stop or a colon in it runs over several."""
    spans = [found.span() for found in naming(name).finditer(text)]
    return [
        each[0]
        for each in _PASSAGE.finditer(text)
        if any(start < each.end() and each.start() < end for start, end in spans)
    ]


def quotable(writing: Writing) -> str:
    text = without_markup(writing.text) if writing.is_markdown else writing.text
    titled = f"{stopped(writing.title)} {text}" if writing.kind == "encounter" else text
    return " ".join(titled.split())


def rewritten(day: LogDay) -> list[str]:
    both = (day.rewrite.headline, day.rewrite.story) if day.rewrite else ()
    return [passage for text in both for passage in passages(" ".join(text.split()))]


def _shown(day: LogDay) -> Iterator[str]:
    """The same from the GM's logbook as from the players'."""
    for text in (quotable(each) for each in day.writings if each.revealed):
        yield from (text, *passages(text))
    events = day.telling.events if day.telling else []
    yield from (suspects.text for suspects in all_of(Suspects, events))
    yield from (lot.goods for lot in all_of(LotEvent, events))
    yield from (talk.text for talk in all_of(TalkHeard, events))
    yield from rewritten(day)


def broken(
    ties: Iterable[Tie], voyage: Voyage, names: PlaceNames, days: Iterable[LogDay]
) -> list[Tie]:
    """Those whose secret is hidden now. `days` must have every day that one of them needs."""
    shown = {(day.day, digest(words)) for day in days for words in _shown(day)}
    settings = {DCS: voyage.hide_dcs, QUALITY: voyage.hide_quality}
    found = []
    for tie in ties:
        if tie.place:
            if names.withholds(tie.place):
                stand_in = names.name(tie.place)
                found.append(replace(tie, instead=stand_in) if tie.words == tie.place else tie)
        elif not tie.aim and settings.get(tie.secret, (tie.day, tie.secret) not in shown):
            found.append(tie)
    return found


def retold(text: str, hidden: list[Tie]) -> str:
    """The text without what rests on those broken ties."""
    if not hidden:
        return text

    def passage(found: re.Match[str]) -> str:
        # What stands in for one secret may still tell another.
        ways = {tie.instead for tie in hidden if tie.words == found[0]} or {found[0]}
        words = ways.pop() if len(ways) == 1 else ""
        for tie in hidden:
            if tie.words == tie.place:
                words = naming(tie.place).sub(tie.instead, words)
        return capital(words) if found[0][0].isupper() else words

    lines = []
    for line in text.split("\n"):
        if (told := _PASSAGE.sub(passage, line)) == line:
            lines.append(line)
        elif not all(each.endswith(":") for each in passages(told)):
            lines.append(" ".join(told.split()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def certain(hidden: list[Tie]) -> list[Tie]:
    """The GM edits the text less these alone, and so has the doubtful passages to look over."""
    return [tie for tie in hidden if not tie.in_doubt]


def doubtful(text: str, hidden: list[Tie]) -> list[str]:
    held = {tie.words for tie in hidden if tie.in_doubt}
    return [each for each in passages(retold(text, certain(hidden))) if each in held]


def follow_rewrite(day: LogDay, voyage: Voyage, names: PlaceNames) -> LogDay:
    if (rewrite := day.rewrite) and rewrite.ties:
        hidden = broken(loaded(rewrite.ties), voyage, names, [replace(day, rewrite=None)])
        headline, story = retold(rewrite.headline, hidden), retold(rewrite.story, hidden)
        day.rewrite = OwnWords(headline.removesuffix("."), story, rewrite.is_outdated)
    return day
