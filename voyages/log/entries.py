"""Days as log entries, with runs of quiet ones folded together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from common.measures import distance
from common.words import listed
from hazards.engine.events import Event, all_of
from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.corrections import Correction
from hazards.engine.events.sailing import Sailed
from voyages.log import colour, corrections, figures
from voyages.log.rolls import ToldRoll, tell_roll
from voyages.log.story import account, last_round, story
from voyages.log.types import LogDay
from voyages.log.weight import Weight, weight
from voyages.log.words import capital, count

_AFTER_AND = {
    "Anchorage": "an anchorage",
    "Swamped": "swamping",
    "Wrecked": "wreck",
    "Called off": "the voyage’s end",
}


@dataclass(frozen=True)
class Entry:
    log: LogDay
    ship_name: str

    @cached_property
    def quiet(self) -> str:
        """ "sea", "anchor" or "port" for a day on which nothing happened, and otherwise ""."""
        events = self.log.events
        if not events or not self.log.fix:
            return ""
        if all_of(LayAtAnchor, events):
            usual = (it.is_routine(in_port=True) or it.is_routine(in_port=False) for it in events)
            return "anchor" if all(usual) else ""
        if all(event.is_routine(in_port=True) for event in events):
            return "port"
        return "sea" if all(event.is_routine(in_port=False) for event in events) else ""

    @cached_property
    def headlines(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (event.headline() for event in self.log.events))))

    @property
    def headline(self) -> str:
        first, *others = self.headlines or [""]
        return listed([first, *(_AFTER_AND.get(other, other.lower()) for other in others)])

    @property
    def colour(self) -> str:
        return colour.line(self.log, self.ship_name) if self.quiet else ""

    @cached_property
    def story(self) -> str:
        return " ".join(filter(None, [self.colour, *story(self._told)]))

    @property
    def opening(self) -> str:
        """The story's first sentence."""
        return next(iter([self.colour] if self.colour else story(self._told)), "")

    @cached_property
    def figures(self) -> str:
        """The line beneath the story."""
        return figures.line(self.log.events)

    @cached_property
    def weight(self) -> Weight:
        """How much the day mattered."""
        return max(map(weight, self._told), default=Weight.ROUTINE)

    @cached_property
    def _told(self) -> list[Event]:
        return [event for event in self.log.events if not isinstance(event, Correction)]

    @property
    def corrections(self) -> list[str]:
        return corrections.lines(all_of(Correction, self.log.events))

    @cached_property
    def account(self) -> list[str]:
        return account(self.log.events)

    @cached_property
    def last_round(self) -> list[str]:
        return last_round(self.log.events)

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
    def summary(self) -> str:
        days = len(self.entries)
        if self.first.quiet == "port":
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
    for _, run in groupby(entries, lambda e: (not e.log.writings and e.quiet) or e.log.day):
        yield Fold(list(run))
