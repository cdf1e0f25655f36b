"""The log as HTML: one file that needs nothing else, or the pages of a Foundry journal."""

import base64
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.template.loader import render_to_string

from common.bidi import keep_order_in_html
from voyages.charts.drawing import standalone_chart
from voyages.exports.gazetteer import printed_places
from voyages.exports.portrait import portrait
from voyages.exports.reading_copy import PrintedEntry, front, printed_entries
from voyages.exports.summary import summarise
from voyages.log.book import Logbook
from voyages.transfer.envelope import pieces

# Log entries to a page of the journal.
PASSAGES_TO_A_PAGE = 30
# The oldest Foundry that imports the journal. Without a version it would assume an older layout.
FOUNDRY_VERSION = "12.331"
# Foundry makes links and dice of text such as @UUID[...] and [[/r 1d20]]. An unseen word joiner
# before the bracket stops it.
_FOUNDRY_MARKUP = re.compile(r"(?<=[\w\[])(?=\[)")


def write_html(book: Logbook) -> Iterator[str]:
    pictures = {"portrait": portrait(book.condition.ship), "chart": standalone_chart(book)}
    urls = {name: _data_url(svg) for name, svg in pictures.items()}
    yield _render("reading_copy/opening", front=front(book), **urls)
    for batch in _in_batches(book):
        yield _log(batch, rolls=True)
    yield _render("reading_copy/closing", places=printed_places(book), account=summarise(book))


def write_foundry(book: Logbook) -> Iterator[str]:
    page = front(book)
    return pieces(
        {
            "name": f"{page.title} (GM’s copy)" if page.for_gm else page.title,
            "pages": (
                {
                    "name": name,
                    "type": "text",
                    "sort": 100_000 * number,
                    "title": {"show": True, "level": 1},
                    "text": {"format": 1, "content": _FOUNDRY_MARKUP.sub("\u2060", content)},
                }
                for number, (name, content) in enumerate(_journal(book), 1)
            ),
            "_stats": {"coreVersion": FOUNDRY_VERSION},
        }
    )


def _journal(book: Logbook) -> Iterator[tuple[str, str]]:
    yield "The ship and her officers", _render("reading_copy/journal_front", front=front(book))
    for batch in _in_batches(book):
        first, last = batch[0].entries[0].log.day, batch[-1].entries[-1].log.day
        days = f"day {first}" if first == last else f"days {first}–{last}"
        yield f"The log, {days}", _log(batch, rolls=False)
    if places := printed_places(book):
        yield "Places on the chart", _render("reading_copy/places", places=places)
    yield "The reckoning", _render("reading_copy/summary", account=summarise(book))


def _in_batches(book: Logbook) -> Iterator[list[PrintedEntry]]:
    remaining = printed_entries(book)
    while batch := list(islice(remaining, PASSAGES_TO_A_PAGE)):
        yield batch


def _log(entries: list[PrintedEntry], *, rolls: bool) -> str:
    return _render("reading_copy/entries", entries=entries, rolls=rolls)


def _render(name: str, **context: Any) -> str:
    return keep_order_in_html(render_to_string(f"voyages/exports/{name}.html", context))


def _data_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
