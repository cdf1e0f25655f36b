"""Choosing the few days that mattered, and telling each in a line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import shorten

from hazards.engine.events import Event, all_of
from hazards.engine.events.anchor import Anchored, WeighedAnchor
from hazards.engine.events.chase import WithOther
from hazards.engine.events.company import CompanyEvent, Crossing
from hazards.engine.events.crew import HandsChanged
from hazards.engine.events.hazards import (
    FightLogged,
    HazardArose,
    HazardEvent,
    HazardFaced,
    IncidentLogged,
)
from hazards.engine.events.hold import WentWithout
from hazards.engine.events.orders import Departed, Rerouted, Steered
from hazards.engine.events.others import SailSighted
from hazards.engine.events.port import LeftPort
from hazards.engine.events.sailing import LegEnded, Sailed, WindFound
from hazards.engine.events.ship import Damaged
from hazards.engine.packs.schema import Pack
from voyages.log.entries import Entry
from voyages.log.importance import Importance, importance
from voyages.log.ties import quotable
from voyages.log.types import LogDay
from voyages.log.words import capital, stopped

MOST_EVENTS = 5
QUOTED_LENGTH = 200

# What the table chose, which an absent player would ask about however little it stirred the log.
_DECISIONS = (Rerouted, Steered)
_CAUSES = (HazardArose, IncidentLogged)
# What a consort logs because her flagship does.
_SHARED = (Anchored, CompanyEvent, Crossing, LegEnded, Sailed, WindFound)


@dataclass(eq=False)
class Moment:
    """A day, or the days on end through which one hazard or one want lasted."""

    ship: str
    # Its place among the chapter's days, which can run over several voyages.
    position: int
    days: list[LogDay] = field(default_factory=list)

    @property
    def headlines(self) -> list[str]:
        entries = (Entry(day, self.ship) for day in self.days)
        return list(dict.fromkeys(name for entry in entries for name in entry.headlines))

    @property
    def gms_headline(self) -> str:
        written = [day.rewrite.headline for day in self.days if day.rewrite]
        written += [fight.title for fight in all_of(FightLogged, self.events)]
        return next(filter(None, written), "").rstrip(".")

    @property
    def events(self) -> list[Event]:
        return [event for day in self.days for event in day.events]

    @cached_property
    def importance(self) -> float:
        """What the GM troubled to write down counts for as much as a grave day."""
        gravest = max(map(_weight, self.events), default=Importance.ROUTINE)
        if self._quotation or any(day.rewrite for day in self.days):
            return max(gravest, Importance.GRAVE) + 0.5
        damage = sum(each.before - each.after for each in all_of(Damaged, self.events))
        return gravest + damage / (damage + 100)

    def __str__(self) -> str:
        first, last = self.days[0].day, self.days[-1].day
        when = f"Day {first}" if first == last else f"Days {first}–{last}"
        return " ".join(filter(None, [f"{when}:", *self._gist(), self._quotation]))

    def _gist(self) -> list[str]:
        """How it began and the gravest of what followed, as the log words them."""
        events = self.events
        # Of a hazard's rounds, and of days of want, only the last says how things were left.
        # The last round that went badly says what it cost.
        outcomes = {(_thread(event), _went_badly(event)): at for at, event in enumerate(events)}
        worth = [at for at in outcomes.values() if _weight(events[at]) >= Importance.NOTABLE]
        # The recap sums up the hands who were lost, so here they are told only if nothing else is.
        worth = [at for at in worth if not isinstance(events[at], HandsChanged)] or worth[-1:]
        worth.sort(key=lambda at: (not isinstance(events[at], _CAUSES), -_weight(events[at])))
        kept = {id(events[at]) for at in worth[:MOST_EVENTS]}
        return [
            words
            for day in self.days
            for words in self._told(day, [event for event in day.events if id(event) in kept])
        ]

    def _told(self, day: LogDay, events: list[Event]) -> list[str]:
        """A headline is left out, unless the GM wrote it."""
        telling = day.telling and replace(day.telling, events=events)
        entry = Entry(replace(day, events=events, rolls=[], telling=telling), self.ship)
        story = _quoted(entry.story) if day.rewrite and day.rewrite.story else ""
        story = story or (entry.story if events else "")
        fights = [stopped(fight.title) for fight in all_of(FightLogged, events)]
        if day.rewrite and day.rewrite.headline:
            return [stopped(entry.headline), story]
        began_the_day = events and isinstance(events[0], FightLogged | SailSighted | WithOther)
        return [*fights, story] if began_the_day else [story, *fights]

    @property
    def _quotation(self) -> str:
        """The GM's note, or else a revealed secret. Players' own entries are theirs to tell."""
        written = [each for day in self.days for each in day.writings if each.kind != "entry"]
        if not written:
            return ""
        first = next((each for each in written if each.kind == "public"), written[0])
        return _quoted(capital(quotable(first)))


def _quoted(text: str) -> str:
    short = shorten(text, QUOTED_LENGTH, placeholder="…")
    if short == "…":
        # One long word, or a script that has no spaces.
        short = " ".join(text.split())[:QUOTED_LENGTH] + "…"
    return short and stopped(short)


def _weight(event: Event) -> Importance:
    if isinstance(event, LeftPort | WeighedAnchor):
        # Whatever she did next implies it.
        return Importance.MINOR
    if isinstance(event, WentWithout):
        # The log makes news of its first day, but a recap tells its last.
        return Importance.NOTABLE
    return Importance.NOTABLE if isinstance(event, _DECISIONS) else importance(event)


def _thread(event: Event) -> object:
    if isinstance(event, HazardFaced | HazardArose):
        return event.kind, event.hazard
    if isinstance(event, WentWithout):
        return event.kind, event.store
    return id(event)


def _went_badly(event: Event) -> bool:
    return isinstance(event, HazardFaced) and event.result in ("failure", "total_failure")


def her_own(day: LogDay, pack: Pack) -> LogDay:
    """A consort's day without the company's. Its weather is hers only where it went badly."""

    def is_shared(event: Event) -> bool:
        if isinstance(event, HazardEvent) and (hazard := pack.hazards.get(event.hazard)):
            return hazard.is_weather and not _went_badly(event)
        return isinstance(event, _SHARED)

    events = [event for event in day.events if not is_shared(event)]
    return replace(day, events=events, telling=day.telling and replace(day.telling, events=events))


def _lasting(day: LogDay) -> set[object]:
    return {_thread(each) for each in day.events if isinstance(each, HazardFaced | WentWithout)}


def moments(ship: str, days: list[LogDay]) -> Iterator[Moment]:
    runs: list[Moment] = []
    for position, day in enumerate(days):
        afresh = any(isinstance(event, HazardArose | Departed) for event in day.events)
        if afresh or not runs or not _lasting(day) & _lasting(runs[-1].days[-1]):
            runs.append(Moment(ship, position))
        runs[-1].days.append(day)
    return (moment for moment in runs if moment.importance >= Importance.NOTABLE)


def by_importance(found: list[Moment]) -> list[Moment]:
    """Each repeat of a headline counts for less, so that five storms do not crowd out one fire."""
    times: Counter[tuple[str, ...]] = Counter()
    scored = []
    for moment in sorted(found, key=lambda each: (-each.importance, -each.position)):
        kind = tuple(moment.headlines)
        scored.append((moment.importance - 0.6 * min(times[kind], 2), moment))
        times[kind] += bool(kind)
    return [moment for _, moment in sorted(scored, key=lambda each: -each[0])]
