"""The log as a typeset book. Typst is given it as JSON, so no name is ever read as markup."""

import hashlib
from datetime import timedelta
from importlib.resources import files
from typing import Any

from pydantic_core import to_json

from voyages.charts.drawing import standalone_chart
from voyages.downloads import read_snapshot
from voyages.exports.paragraphs import paragraphs
from voyages.exports.portrait import portrait
from voyages.exports.reading_copy import PrintedEntry, front, label, passages
from voyages.exports.summary import summarise
from voyages.jobs.kinds import Work
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Job, Voyage

LAYOUT = files("voyages.exports").joinpath("book.typ").read_bytes()
# Of the log's entries, as JSON. Typst holds every page in memory, and players can write in the log.
MOST_BYTES = 2_000_000
# A line break takes as much paper as a full line.
_LINE_BYTES = 70


def typeset(voyage_id: int, for_gm: bool) -> bytes:
    # Only a worker pays for loading the typesetter.
    import typst

    with read_snapshot():
        voyage = Voyage.objects.select_related("ship__campaign", "head").get(pk=voyage_id)
        contents = _contents(GmLogbook(voyage) if for_gm else PlayersLogbook(voyage))
    return typst.compile(LAYOUT, sys_inputs={"book": to_json(contents).decode()})


def _typeset_job(job: Job, chunk: int) -> bytes:
    return typeset(job.voyage_id, job.for_gm)


WORK = Work(_typeset_job, b"".join, lease=timedelta(seconds=60))


def fingerprint(voyage: Voyage, for_gm: bool) -> str:
    """Changes whenever the PDF might. The players' copy takes no notice of secrets."""
    changes = f"{voyage.ship.campaign.player_changes}/{voyage.etag if for_gm else ''}"
    return hashlib.sha256(LAYOUT + changes.encode()).hexdigest()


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
        "reckoning": summarise(book),
    }


def _passage(passage: PrintedEntry) -> dict[str, Any]:
    words = ("days", "dates", "headline", "story", "standing", "quiet")
    writings = [
        {"label": label(each), "secret": not each.revealed, "paragraphs": paragraphs(each)}
        for each in passage.writings
    ]
    return {name: getattr(passage, name) for name in words} | {"writings": writings}
