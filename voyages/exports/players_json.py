"""The players' copy as JSON. It is the log as they see it, and cannot be imported."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python as plain

from voyages import stored
from voyages.log.book import Logbook
from voyages.log.entries import Entry
from voyages.log.types import LogDay
from voyages.transfer.envelope import envelope, pieces


def write(book: Logbook) -> Iterator[str]:
    return pieces(
        envelope("players", "voyage")
        | {
            "voyage": plain(book.masthead, exclude={"for_gm"}),
            "condition": plain(book.condition),
            "totals": plain(book.totals()),
            "days": (_day(day, book.masthead.ship) for day in book.all_days()),
        }
    )


def _day(day: LogDay, ship_name: str) -> dict[str, Any]:
    entry = Entry(day, ship_name)
    return {
        "day": day.day,
        "date": day.date,
        "headline": entry.headline,
        "story": entry.story,
        "figures": entry.figures,
        "position": plain(day.fix),
        "events": [stored.EVENT.dump(event) for event in day.events],
        "rolls": stored.ROLLS.dump(day.rolls),
        "notes": [{"kind": w.kind, "title": w.title, "text": w.text} for w in day.writings],
    }
