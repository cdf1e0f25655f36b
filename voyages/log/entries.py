"""Days as log entries, with runs of quiet ones folded together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from common.measures import distance
from common.words import listed
from hazards.engine.events import Event, Secret, all_of
from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.base import PublicEvent
from hazards.engine.events.corrections import Correction
from hazards.engine.events.others import SailSighted
from hazards.engine.events.sailing import Sailed
from hazards.engine.events.table import SkillChecked
from voyages.log import colour, corrections, damage, dealings, engagements, figures, seasons
from voyages.log.account import account, last_round
from voyages.log.importance import Importance, importance
from voyages.log.rolls import ToldRoll, tell_roll
from voyages.log.sentences import sentence
from voyages.log.story import story
from voyages.log.table import secret_verdict
from voyages.log.telling import Telling
from voyages.log.types import LogDay, Writing
from voyages.log.words import capital, count

_NAMING = engagements.Engagement | SailSighted
_AFTER_AND = {
    "Anchorage": "an anchorage",
    "Aground": "a grounding",
    "Capsized": "a capsize",
    "Port": "landfall",
    "Struck": "a stranding",
    "Swamped": "swamping",
    "Wrecked": "wreck",
    "Called off": "the voyage’s end",
}


@dataclass(frozen=True)
class Entry:
    """A day in words. Its headline and story are the same for every reader."""

    log: LogDay
    ship_name: str

    @property
    def headline(self) -> str:
        return (self.log.rewrite and self.log.rewrite.headline) or self.own_headline

    @property
    def story(self) -> str:
        return (self.log.rewrite and self.log.rewrite.story) or self.own_story

    @property
    def opening(self) -> str:
        """The story's first sentence."""
        if self.log.rewrite and self.log.rewrite.story:
            return re.split(r"(?<=[.!?])\s|\n", self.story, maxsplit=1)[0]
        return next(iter(self._sentences), "")

    @cached_property
    def figures(self) -> str:
        """The line beneath the story."""
        return figures.line(self._seen)

    @cached_property
    def importance(self) -> Importance:
        """How much the day mattered. One that the GM troubled to rewrite did."""
        least = Importance.NOTABLE if self.log.rewrite else Importance.ROUTINE
        return max([least, *map(importance, self._told)])

    @property
    def is_outdated(self) -> bool:
        return bool(self.log.rewrite and self.log.rewrite.is_outdated)

    @cached_property
    def quiet(self) -> str:
        """ "sea", "anchor", "winter" or "port" for a day on which nothing happened, or else ""."""
        events = self._told
        if not events or not self.log.fix:
            return ""
        if seasons.is_winter_routine(events):
            return "winter"
        if all_of(LayAtAnchor, events):
            usual = (it.is_routine(in_port=True) or it.is_routine(in_port=False) for it in events)
            return "anchor" if all(usual) else ""
        if all(event.is_routine(in_port=True) for event in events):
            return "port"
        return "sea" if all(event.is_routine(in_port=False) for event in events) else ""

    @cached_property
    def folds_as(self) -> str:
        """Like `quiet`, but the days of a stay in port go together whatever deals were made."""
        if self.writings or self.log.rewrite:
            return ""
        return self.quiet or "port" * dealings.is_port_business(self._told)

    @cached_property
    def headlines(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (event.headline() for event in self._told))))

    @property
    def own_headline(self) -> str:
        """The log's own. One that may hold a name stands apart, and keeps its capitals."""
        told = dealings.without_paying_off(engagements.gathered(self._told))
        events = [it for it in told if it.headline()]
        named = [it.headline() for it in events if isinstance(it, _NAMING)]
        plain = dict.fromkeys(it.headline() for it in events if not isinstance(it, _NAMING))
        if len(plain) > 1 or named:
            # It says nothing beside a headline that does.
            plain.pop("Incident", None)
        first, *others = list(plain) or [""]
        rest = listed([first, *(_AFTER_AND.get(other, other.lower()) for other in others)])
        return ". ".join(filter(None, [*dict.fromkeys(named), rest]))

    @property
    def own_story(self) -> str:
        return " ".join(self._sentences)

    @cached_property
    def colour(self) -> str:
        return colour.line(self.log, self.ship_name) if self.quiet not in ("", "winter") else ""

    @cached_property
    def writings(self) -> list[Writing]:
        """What people wrote, after anything that happened unknown to the players."""
        unknown = (it for it in self._seen if not isinstance(it, PublicEvent | Secret))
        asides = [Writing("aside", sentence(each), revealed=False) for each in unknown]
        secret = (it for it in all_of(SkillChecked, self._seen) if it.secret_dc)
        asides += [Writing("aside", secret_verdict(each), revealed=False) for each in secret]
        return [*asides, *self.log.writings]

    @property
    def corrections(self) -> list[str]:
        """Corrected figures and changed options, which only the GM is shown."""
        untold = [event for event in self.log.events if not corrections.is_told(event)]
        return corrections.lines(untold if self.log.for_gm else [*all_of(Correction, untold)])

    @cached_property
    def account(self) -> list[str]:
        known: list[Event] = [event for event in self._seen if isinstance(event, PublicEvent)]
        return account(known, self.own_story)

    @cached_property
    def last_round(self) -> list[str]:
        return last_round(self._seen)

    @cached_property
    def _sentences(self) -> list[str]:
        told = story(self._told, self._telling, self.log.rolls)
        if self.colour:
            return [self.colour, *told]
        if told or self.own_headline or not (self._told and self.log.fix):
            return told
        # Only figures changed, and no day is left without words.
        return [colour.line(self.log, self.ship_name)]

    @cached_property
    def _telling(self) -> Telling:
        return self.log.telling or Telling(self.log.day, self.ship_name, self.log.events)

    @cached_property
    def _told(self) -> list[Event]:
        """The events of the story, which the players know."""
        return self._tidied(self._telling.events)

    @cached_property
    def _seen(self) -> list[Event]:
        """The events of the figures, which this reader knows."""
        return self._tidied(self.log.events)

    def _tidied(self, events: list[Event]) -> list[Event]:
        events = damage.with_armour(list(filter(corrections.is_told, events)), self.log.rolls)
        return damage.told_apart(events)

    @cached_property
    def rolls(self) -> list[ToldRoll]:
        return [tell_roll(roll) for roll in self.log.rolls]

    @property
    def players_rolls(self) -> list[ToldRoll]:
        """The last roll that each player made."""
        last = {roll.by: roll for roll in self.log.rolls if roll.by}
        return [tell_roll(roll) for roll in last.values()]

    @property
    def miles(self) -> float:
        return sum(event.miles for event in all_of(Sailed, self.log.events))


@dataclass(frozen=True)
class Fold:
    """One entry, or a run of quiet ones, oldest first."""

    entries: list[Entry]

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    @property
    def story(self) -> str:
        return f"{self.summary} {self.colour}" if len(self.entries) > 1 else self.first.story

    @property
    def colour(self) -> str:
        """What follows the summary."""
        if self.first.quiet == "winter":
            return seasons.story(self._events)
        return self._dealings or self.last.colour

    @property
    def figures(self) -> str:
        if self.first.quiet == "winter":
            return seasons.line(self._events)
        return (
            figures.line([it for day in self.entries for it in day._seen]) if self._dealings else ""
        )

    @cached_property
    def _dealings(self) -> str:
        if self.first.folds_as != "port":
            return ""
        return dealings.of_a_stay([event for entry in self.entries for event in entry._told])

    @property
    def _events(self) -> list[Event]:
        return [event for entry in self.entries for event in entry.log.events]

    @property
    def summary(self) -> str:
        days = len(self.entries)
        if self.first.quiet == "winter":
            return seasons.headline(self._events)
        if self.first.folds_as == "port":
            return capital(f"{count(days, 'day')} in port.")
        if self.first.quiet == "anchor":
            return capital(f"{count(days, 'day')} at anchor.")
        run = sum(entry.miles for entry in self.entries)
        return capital(
            f"{count(days, 'quiet day')}, and {distance(run) if round(run) else 'no way made'}."
        )


def folds(days: Iterable[LogDay], ship_name: str) -> Iterator[Fold]:
    """A day with anything written on it stands alone."""
    entries = (Entry(day, ship_name) for day in days)
    for _, run in groupby(entries, lambda entry: entry.folds_as or entry.log.day):
        yield Fold(list(run))
