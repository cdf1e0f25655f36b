"""The log as a typeset book. Typst is given it as JSON, so no name is ever read as markup."""

import hashlib
from importlib.resources import files
from typing import Any

from pydantic_core import to_json

from voyages.charts.drawing import standalone_chart
from voyages.exports.downloads import one_moment
from voyages.exports.keepsake import Passage, front, label, passages
from voyages.exports.paragraphs import paragraphs
from voyages.exports.portrait import portrait
from voyages.exports.reckoning import reckoning
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage

LAYOUT = files("voyages.exports").joinpath("book.typ").read_bytes()
# Of the log's entries, as JSON. Typst holds every page in memory, and players can write in the log.
MOST_BYTES = 2_000_000
# A line break takes as much paper as a full line.
_LINE_BYTES = 70


def typeset(voyage_id: int, for_gm: bool) -> bytes:
    # Only a worker pays for loading the typesetter.
    import typst

    with one_moment():
        voyage = Voyage.objects.select_related("ship__campaign", "head").get(pk=voyage_id)
        contents = _contents(GmLogbook(voyage) if for_gm else PlayersLogbook(voyage))
    return typst.compile(LAYOUT, sys_inputs={"book": to_json(contents).decode()})


def fingerprint(voyage: Voyage, for_gm: bool) -> str:
    """Changes whenever the PDF might. The players' copy takes no notice of secrets."""
    marks = (LAYOUT, voyage.ship.campaign.player_changes, voyage.mark if for_gm else "")
    return hashlib.sha256(repr(marks).encode()).hexdigest()


def _contents(book: Logbook) -> dict[str, Any]:
    told, room = [], MOST_BYTES
    for passage in passages(book):
        told.append(_passage(passage))
        text = to_json(told[-1])
        room -= len(text) + _LINE_BYTES * text.count(rb"\n")
        if room < 0:
            told.pop()
            break
    return {
        "front": front(book),
        "portrait": portrait(book.condition.ship),
        "chart": standalone_chart(book),
        "passages": told,
        "cut_short": room < 0,
        "reckoning": reckoning(book),
    }


def _passage(passage: Passage) -> dict[str, Any]:
    words = ("days", "dates", "headline", "story", "standing", "quiet")
    writings = [
        {"label": label(each), "secret": not each.revealed, "paragraphs": paragraphs(each)}
        for each in passage.writings
    ]
    return {name: getattr(passage, name) for name in words} | {"writings": writings}
