"""The first draft of a recap, from the players' logbook alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import get_args

from common.measures import distance
from common.words import listed
from hazards.engine.company import Lying
from hazards.engine.events import Event, all_of
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.hazards import HazardArose
from hazards.engine.events.orders import Departed
from hazards.engine.events.port import LayInPort
from hazards.engine.events.sailing import Sailed
from recaps import reckoning, stakes
from recaps.logbooks import Excerpt
from recaps.models import RECAP_LENGTH, TITLE_LENGTH
from recaps.moments import Moment, by_importance, her_own, moments
from voyages.log.importance import Importance
from voyages.log.types import LogDay
from voyages.log.words import capital, count, spoken, stopped

# In characters: two screens of a phone with the picture, and one Discord message with the title.
LENGTH = 1_600
MOST_MOMENTS = 6
# Any other ship gets one line.
MOST_SHIPS = 3


@dataclass(frozen=True, slots=True)
class RecapDraft:
    title: str
    text: str


@dataclass(eq=False)
class ShipsPart:
    """One ship's voyages in a chapter, oldest first."""

    books: list[Excerpt]
    # The part that tells the days which she spent as a consort.
    flagship: "ShipsPart | None" = None

    def companies(self, *, led: bool) -> set[str]:
        return {key for book in self.books for _, key, leads in book.companies if leads == led}

    def follow(self, parts: "Iterable[ShipsPart]") -> None:
        followed = self.companies(led=False)
        # Where the flag has shifted, neither ship's part has all the company's days.
        if followed and not self.companies(led=True):
            self.flagship = next((it for it in parts if followed <= it.companies(led=True)), None)

    def _days_as_consort(self, book: Excerpt) -> set[int]:
        return {day for day, _, _ in book.companies} if self.flagship else set()

    @property
    def _company(self) -> str:
        """Her flagship's name, if she has sailed only with her and is with her still."""
        for book, days in self.sailed.items():
            shared = self._days_as_consort(book)
            if any(day.day not in shared and all_of(Sailed, day.events) for day in days):
                return ""
        last = self.books[-1]
        is_with_her = last.voyage.last_step.state.is_consort and last.condition.status in get_args(
            Lying
        )
        return self.flagship.name if self.flagship and is_with_her else ""

    @property
    def name(self) -> str:
        return self.books[-1].masthead.ship

    @cached_property
    def sailed(self) -> dict[Excerpt, list[LogDay]]:
        return {book: book.sailed_days() for book in self.books}

    @cached_property
    def days(self) -> list[LogDay]:
        return [day for days in self.sailed.values() for day in days]

    @cached_property
    def events(self) -> list[Event]:
        return [event for day in self.days for event in day.events]

    @cached_property
    def moments(self) -> list[Moment]:
        """The most important first. The opening sentence tells of her first departure."""
        days = []
        for book, sailed in self.sailed.items():
            shared, pack = self._days_as_consort(book), book.voyage.last_step.pack
            days += [her_own(day, pack) if day.day in shared else day for day in sailed]
        first = days[0] if days else None
        found = (each for each in moments(self.name, days) if not _only_departs(each, first))
        return by_importance(list(found))

    @property
    def importance(self) -> float:
        return self.moments[0].importance if self.moments else 0

    def paragraphs(self, told: list[Moment]) -> Iterator[str]:
        yield self._opening()
        lines: list[str] = []
        first = 0
        for book in self.books:
            if book is not self.books[0]:
                yield "\n".join(lines)
                lines = [_next_voyage(book)]
            hers = range(first, first := first + len(self.sailed[book]))
            lines += [
                str(it) for it in sorted(told, key=attrgetter("position")) if it.position in hers
            ]
        untold = [event for each in self.moments if each not in told for event in each.events]
        if others := [each.name.lower() for each in all_of(HazardArose, untold)]:
            lines.append(f"{'Also' if told else 'She met'}: {reckoning.tally(others)}.")
        yield "\n".join(lines)
        last = self.books[-1]
        closing = {
            "Hurt or lost": _clauses(reckoning.losses(self.events)),
            "Spent": _clauses(reckoning.spending(self.events)),
            "Gained": _clauses(reckoning.gains(self.name, self.events)),
            "Where she lies": "" if self._company else reckoning.where_she_lies(last),
            "How she stands": " ".join(reckoning.how_she_stands(last.condition)),
            "Left off": last.left_off(),
        }
        yield "\n".join(f"{lead}: {words}" for lead, words in closing.items() if words)

    def _opening(self) -> str:
        days, miles = sum(it.days_passed for it in self.books), sum(it.miles for it in self.books)
        first, last = self.books[0], self.books[-1]
        route, set_out = last.condition.route, all_of(Departed, self.events)
        done = [f"set out from {first.masthead.origin}"] if first.start is None else []
        if done and _is_taken(self.name, self.events):
            done = ["was taken as a prize"]
        if self._company:
            return stopped(f"{self.name} {listed([*done, 'is in company'])} with {self._company}")
        if round(miles):
            in_port = len(all_of(LayInPort, self.events))
            done.append(f"sailed {distance(miles)} in {count(days - in_port, 'day')}")
            done += [f"lay {count(in_port, 'day')} in port"] * bool(in_port)
        elif days:
            idle = "made no way in" if all_of(Sailed, self.events) else "lay still for"
            done.append(f"{idle} {count(days, 'day')}")
        bound = (
            f", bound for {spoken(route.destination)}"
            * route.has_destination
            * (not last.condition.ended)
        )
        if len(set_out) > (first.start is None):
            bound = f", over {count(len(self.books), 'voyage')}"
        quiet = " Nothing troubled her." if days and not self.moments else ""
        return f"{self.name} {listed(done) or 'stayed where she was'}{bound}.{quiet}"


def _next_voyage(book: Excerpt) -> str:
    route = book.condition.route
    bound = f" for {spoken(route.destination)}" if route.has_destination else ""
    return f"A new voyage: from {book.masthead.origin}{bound}."


def _is_taken(ship: str, events: list[Event]) -> bool:
    return any(each.prize == ship for each in all_of(PrizeTaken, events))


def _only_departs(moment: Moment, first: LogDay | None) -> bool:
    if moment.days[0] is first and _is_taken(moment.ship, moment.events):
        return set(moment.headlines) <= {"Departure", "A prize"}
    is_first = moment.days[0] is first and moment.headlines == ["Departure"]
    return is_first and moment.importance == Importance.NOTABLE


def _clauses(clauses: Iterable[str]) -> str:
    return " ".join(f"{capital(clause)}." for clause in clauses)


def draft(books: list[Excerpt]) -> RecapDraft:
    by_ship: dict[int, ShipsPart] = {}
    for book in books:
        by_ship.setdefault(book.ship_id, ShipsPart([])).books.append(book)
    for part in by_ship.values():
        part.follow(by_ship.values())
    parts = sorted(by_ship.values(), key=lambda part: -part.importance)
    if not parts:
        return RecapDraft("", "No days were logged in this session.")
    # A consort's part leans on her flagship's, which therefore comes first.
    parts = list(dict.fromkeys(it for part in parts for it in (part.flagship or part, part)))
    title = _title(max(parts, key=attrgetter("importance")))
    return RecapDraft(title[:TITLE_LENGTH], _fitted(parts, stakes.line(books))[:RECAP_LENGTH])


def _fitted(parts: list[ShipsPart], aims: str) -> str:
    """Drops the least of the moments until it fits, but never the greatest."""
    in_turn = [
        part.moments[rank]
        for rank in range(MOST_MOMENTS)
        for part in sorted(parts[:MOST_SHIPS], key=lambda part: -part.importance)
        if rank < len(part.moments)
    ]
    told = in_turn[:MOST_MOMENTS]
    while len(text := _text(parts, told, aims)) > LENGTH and len(told) > 1:
        told.pop()
    return text


def _text(parts: list[ShipsPart], told: list[Moment], aims: str) -> str:
    paragraphs = [
        paragraph
        for part in parts[:MOST_SHIPS]
        for paragraph in part.paragraphs([each for each in told if each in part.moments])
    ]
    others = parts[MOST_SHIPS:]
    lines = [f"{part.name}: {reckoning.where_she_lies(part.books[-1])}" for part in others]
    if len(lines) > reckoning.MOST_NAMED:
        lines = [f"Other ships: {reckoning.few(part.name for part in others)}."]
    return "\n\n".join(filter(None, [*paragraphs, "\n".join(lines), aims]))


def _title(part: ShipsPart) -> str:
    if part.moments and part.moments[0].gms_headline:
        return part.moments[0].gms_headline
    last = part.books[-1].condition
    route, greatest = last.route, part.moments[0].headlines if part.moments else []
    if last.status == "arrived" and part.importance < Importance.CRISIS:
        return f"Landfall at {spoken(route.destination)}"
    way = (
        f"on the way to {spoken(route.destination)}"
        if route.has_destination
        else f"out of {route.origin}"
    )
    dull = ("Departure", "Port", "Anchorage", "Incident", "Arrival", "An aim done", "An aim failed")
    named = [each for each in greatest if each not in dull]
    if not last.ended or last.status == "arrived":
        named = ["Nearly lost" if each == "Wrecked" else each for each in named]
    return capital(f"{named[-1]} {way}" if named else way)
