"""One log across all a ship's voyages, newest first, a page at a time."""

import re
import unicodedata
from dataclasses import astuple, dataclass
from itertools import groupby
from operator import itemgetter

from django.core.cache import cache

from voyages.log.book import LAST_DAY
from voyages.log.entries import Entry, Fold, folds
from voyages.log.gm import GmLogbook
from voyages.log.types import LogDay, Totals
from voyages.models import Voyage

DAYS_A_PAGE = 60
KEPT_SECONDS = 24 * 60 * 60

_PLAIN = str.maketrans("’‘“”−–", "''\"\"--")
_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')

VoyageDay = tuple[Voyage, int]


@dataclass(frozen=True, slots=True)
class VoyagePart:
    """The part of one voyage that falls on a page."""

    voyage: Voyage
    book: GmLogbook
    folds: list[Fold]


def totals(voyages: list[Voyage]) -> Totals:
    each = [_totals(voyage) for voyage in voyages]
    return Totals(*map(sum, zip(*each, strict=True)))


def matching_days(voyages: list[Voyage], search: str) -> list[VoyageDay]:
    """Every day, or those that hold each word of the search. Quotes hold a phrase together."""
    terms = [phrase or word for phrase, word in _TERM.findall(_plain(search))]
    if not terms:
        return [(voyage, day) for voyage in voyages for day in range(voyage.day, -1, -1)]
    return [
        (voyage, day)
        for voyage in voyages
        for day, words in reversed(_wording(voyage))
        if all(term in words for term in terms)
    ]


def voyage_parts(page: list[VoyageDay], *, folded: bool) -> list[VoyagePart]:
    found = []
    for voyage, run in groupby(page, itemgetter(0)):
        book = GmLogbook(voyage)
        days, ship = _read(book, {day for _, day in run}), book.masthead.ship
        told = list(folds(days, ship)) if folded else [Fold([Entry(day, ship)]) for day in days]
        found.append(VoyagePart(voyage, book, told[::-1]))
    return found


def _read(book: GmLogbook, wanted: set[int]) -> list[LogDay]:
    days = book.days(min(wanted), max(wanted), only=wanted)
    if max(wanted) > book.today:
        days += [day for day in book.days(book.today + 1, LAST_DAY) if day.day in wanted]
    return days


# Both are kept under the voyage's etag, which changes with anything in her log.
def _totals(voyage: Voyage) -> tuple[float, ...]:
    key = f"totals-{voyage.etag}"
    if (found := cache.get(key)) is None:
        cache.set(key, found := astuple(GmLogbook(voyage).totals()), KEPT_SECONDS)
    return tuple(found)


def _wording(voyage: Voyage) -> list[tuple[int, str]]:
    """The story is worded as it is read, so no query can search it."""
    key = f"wording-{voyage.etag}"
    if (found := cache.get(key)) is None:
        book = GmLogbook(voyage)
        found = [(day.day, _words(Entry(day, book.masthead.ship))) for day in book.all_days()]
        cache.set(key, found, KEPT_SECONDS)
    return list(found)


def _words(entry: Entry) -> str:
    written = (f"{each.title} {each.text}" for each in entry.log.writings)
    return _plain(" ".join([*entry.headlines, entry.story, *entry.account, *written]))


def _plain(text: str) -> str:
    """Without case, accents, curled quotes or runs of spaces."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold()
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())
