"""Finding which passages of the GM's saved words rest on something that could be hidden."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from hazards.engine.events import Event, Secrecy, all_of
from hazards.engine.events.cargo import LotEvent
from hazards.engine.events.people import Quarrel, Ringleader, Suspects
from hazards.engine.events.places import Discovered
from hazards.engine.events.port import TalkHeard
from voyages.log import ties
from voyages.log.allowed import public_events
from voyages.log.book import DAYS_AT_A_TIME, Logbook
from voyages.log.entries import Entry
from voyages.log.places import PlaceNames
from voyages.log.players import PlayersLogbook
from voyages.log.rows import LogRows
from voyages.log.several import chosen_days, open_books
from voyages.log.ties import Tie, bare, digest, naming, passages
from voyages.log.types import LogDay, Writing
from voyages.models import Rewrite, Voyage

# Words that two passages can share without one telling of the other.
_COMMON = """
    the and but was were had has have been are for not with from that this they them their
    she her his him its who one all out over into than then when there ship crew
"""


@dataclass(frozen=True)
class Source:
    """Something that the log shows and the GM could hide."""

    day: int
    secret: str
    # Each passage in which the log tells it, with what it says there when it is hidden.
    told: dict[str, str]
    # A passage that has all of these is likely to tell it.
    names: tuple[str, ...] = ()
    # The GM chose to show it, so hiding it means that no wording of it may stay.
    revealed: bool = False
    # It may leave the log for another reason than secrecy, such as a mended typo.
    in_doubt: bool = False


class _OpenBook(PlayersLogbook):
    """What players would read if nothing were hidden."""

    def __init__(self, voyage: Voyage) -> None:
        voyage = copy(voyage)
        voyage.hide_dcs = voyage.hide_quality = False
        super().__init__(voyage)
        self.place_names = PlaceNames({})

    def _is_revealed(self, rows: LogRows, day: int, digest: str) -> bool:
        return True

    def _written(self, rows: LogRows, reached: int) -> dict[int, list[Writing]]:
        written = super()._written(rows, reached).items()
        return {day: [replace(each, revealed=True) for each in some] for day, some in written}


def broken_now(voyage: Voyage, some: list[Tie]) -> list[Tie]:
    return broken_in({voyage: some})[voyage] if some else []


def broken_in(tied: dict[Voyage, list[Tie]]) -> dict[Voyage, list[Tie]]:
    books = dict(zip(tied, open_books(PlayersLogbook, tied), strict=True))
    days = chosen_days({books[it]: {t.day for t in tied[it] if t.needs_its_day} for it in tied})
    found = {}
    for voyage, book in books.items():
        names = book.place_names if any(tie.place for tie in tied[voyage]) else PlaceNames({})
        found[voyage] = ties.broken(tied[voyage], voyage, names, days[book])
    return found


def to_edit(rewrite: Rewrite) -> tuple[str, str, list[str]]:
    """Its headline and story as the GM's form shows them, and the passages that are held back."""
    hidden = broken_now(rewrite.voyage, ties.loaded(rewrite.ties))
    both = rewrite.headline, rewrite.story
    headline, story = (ties.retold(text, ties.certain(hidden)) for text in both)
    return headline, story, ties.doubtful("\n".join(both), hidden)


def tie(
    voyage: Voyage,
    days: range,
    text: str,
    *,
    drafted: str,
    before: str = "",
    of_a_rewrite: bool = False,
) -> list[Tie]:
    """`drafted` is what the log itself would write now, and `before` the text as last saved."""
    plain = {bare(each) for each in passages(drafted)}
    own = [each for each in passages(text) if bare(each) not in plain]
    shown, everything = PlayersLogbook(voyage), _OpenBook(voyage)
    found = [
        each
        for source in _sources(shown, days, of_a_rewrite)
        for each in _ties_to(source, text, own)
    ]
    # It may have been hidden since the form was opened, or before ties were kept.
    fresh = set(own) - set(passages(before))
    quoted = [
        replace(each, in_doubt=not each.place)
        for source in _sources(everything, days, of_a_rewrite)
        for each in _quotations(source, fresh)
    ]
    named = _places(everything, days) | set(_known_places(voyage, shown))
    places = [Tie(days[0], ties.PLACE + name, name) for name in named if naming(name).search(text)]
    return [*found, *broken_now(voyage, quoted), *sorted(places, key=_longest_first)]


def retie(
    voyage: Voyage,
    old: list[Tie],
    new: list[Tie] | None,
    *,
    cleared: bool,
    also_broken: Iterable[Tie] = (),
) -> list[Tie]:
    """What was held back stays so until the GM clears it. `new` is None if no word has changed."""
    hidden = {each.key for each in (*broken_now(voyage, old), *also_broken)}

    def is_kept(each: Tie) -> bool:
        if each.key in hidden:
            return not (cleared and each.in_doubt)
        return new is None

    return [*filter(is_kept, old), *(new or ())]


def _longest_first(tie: Tie) -> tuple[int, str]:
    return -len(tie.words), tie.words


def _quotations(source: Source, among: Collection[str]) -> Iterator[Tie]:
    for told, instead in source.told.items():
        whole = bare(told)
        for each in among:
            if bare(each) == whole or (each.endswith("…") and whole.startswith(bare(each))):
                yield Tie(source.day, source.secret, each, instead, source.in_doubt)


def _ties_to(source: Source, text: str, own: list[str]) -> Iterator[Tie]:
    quoted = list(_quotations(source, passages(text)))
    exact = {each.words for each in quoted}
    clues = _clues(" ".join(source.names or source.told))
    if not source.revealed:
        # Half of a passage's telling words, so that a mended typo holds back nothing else.
        suspects = [it for it in own if len(clues & _clues(it)) > max(len(clues) // 2, 1)]
    elif quoted:
        lines = [passages(line) for line in text.splitlines()]
        beside = {each for line in lines if exact.intersection(line) for each in line}
        suspects = [each for each in own if each in beside or clues & _clues(each)]
    else:
        suspects = list(own)
    if source.names and not quoted:
        patterns = [naming(name) for name in source.names]
        suspects += [it for it in passages(text) if all(name.search(it) for name in patterns)]
    yield from quoted
    yield from (Tie(source.day, source.secret, it, "", True) for it in suspects if it not in exact)


def _clues(text: str) -> set[str]:
    return {word[:5] for word in set(bare(text).split()) - set(_COMMON.split()) if len(word) > 2}


def _days(book: Logbook, days: range) -> Iterator[LogDay]:
    for first in days[::DAYS_AT_A_TIME]:
        yield from book.days(first, min(first + DAYS_AT_A_TIME - 1, days[-1]))


def _sources(book: Logbook, days: range, of_a_rewrite: bool) -> Iterator[Source]:
    if not book.hides_dcs:
        yield Source(days[0], ties.DCS, {}, ("DC",))
    if not book.hides_quality:
        yield Source(days[0], ties.QUALITY, {}, ("quality",))
    for day in _days(book, days):
        public = [] if of_a_rewrite else ties.rewritten(day)
        for writing in day.writings:
            text = ties.quotable(writing)
            if writing.kind == "public":
                public += passages(text)
            elif writing.kind != "entry":
                told = dict.fromkeys(passages(text), "")
                yield Source(day.day, digest(text), told, revealed=True)
        yield from (Source(day.day, digest(each), {each: ""}, in_doubt=True) for each in public)
        yield from _in_the_story(day, book.masthead.ship)


def _in_the_story(day: LogDay, ship: str) -> Iterator[Source]:
    if not (telling := day.telling):
        return
    events = telling.events

    def story(of: list[Event]) -> list[str]:
        return passages(Entry(replace(day, telling=replace(telling, events=of)), ship).own_story)

    def changes(left: list[Event]) -> dict[str, str]:
        return {} if left == events else dict(_changes(story(events), story(left)))

    def without(event: Event) -> dict[str, str]:
        return changes([each for each in events if each is not event])

    for secret, secrecy in (
        (ties.DCS, Secrecy(telling.pack, hides_dcs=True)),
        (ties.QUALITY, Secrecy(telling.pack, hides_quality=True)),
    ):
        if told := changes(public_events(events, secrecy)):
            yield Source(day.day, secret, told)
    for suspects in all_of(Suspects, events):
        yield Source(
            day.day, digest(suspects.text), without(suspects), _names(suspects), revealed=True
        )
    for found in all_of(Discovered, events):
        yield Source(day.day, ties.PLACE + found.place, dict.fromkeys(without(found), ""))
    for talk in all_of(TalkHeard, events):
        if talk.subject:
            yield Source(day.day, digest(talk.text), without(talk), (talk.subject,))
    for lot in all_of(LotEvent, events):
        yield Source(day.day, digest(lot.goods), {}, (lot.goods,))


def _changes(before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    for how, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if how != "equal":
            for at in range(start, end):
                yield before[at], " ".join(after[first:last]) if at == start else ""


def _names(suspects: Suspects) -> tuple[str, ...]:
    if isinstance(suspects, Quarrel):
        return suspects.first, suspects.second
    return (suspects.leader,) if isinstance(suspects, Ringleader) else ()


def _places(book: Logbook, days: range) -> set[str]:
    route = book.condition.route
    events: Iterable[Event] = (event for day in _days(book, days) for event in day.events)
    logged = (getattr(event, "place", "") for event in events)
    return set(filter(None, [route.origin, *(leg.to for leg in route.legs), *logged]))


def _known_places(voyage: Voyage, book: Logbook) -> Iterator[str]:
    names = voyage.ship.campaign.places.values_list("name", flat=True)
    return (name for name in names if not book.place_names.withholds(name))
