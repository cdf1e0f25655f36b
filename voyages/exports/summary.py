"""The closing account: what the voyage cost, and when the crew rose."""

from collections import Counter
from dataclasses import dataclass

from common.measures import in_units, worded
from hazards.engine.events import Event
from hazards.engine.events.crew import Mutinied, MutinyEnded
from hazards.engine.events.hazards import HazardArose
from hazards.engine.events.ship import Damaged, Mended
from voyages.exports.reading_copy import Facts, PrintedTable
from voyages.log.book import Logbook
from voyages.log.sentences import sentence


@dataclass(frozen=True)
class Summary:
    totals: Facts
    hazards: PrintedTable
    damage: PrintedTable
    mutinies: list[str]


def summarise(book: Logbook) -> Summary:
    totals = book.totals()
    return Summary(
        totals=[
            ("Days", f"{totals.days:,}"),
            (worded("{Units}"), in_units(totals.miles)),
            ("Hazards", f"{totals.hazards:,}"),
            ("HP lost", f"{totals.damage:,}"),
            ("Hands lost", f"{totals.hands_lost:,}"),
            ("Mutinies", f"{totals.mutinies:,}"),
        ],
        hazards=_hazards(book.events_of([HazardArose])),
        damage=_damage(book.events_of([Damaged, Mended])),
        mutinies=_mutinies(book.events_of([Mutinied, MutinyEnded])),
    )


def _hazards(events: list[tuple[int, Event]]) -> PrintedTable:
    met = Counter(event.name for _, event in events if isinstance(event, HazardArose))
    return PrintedTable(
        ["Hazard", "Times met"], [[name, f"{n:,}"] for name, n in met.most_common()]
    )


def _damage(events: list[tuple[int, Event]]) -> PrintedTable:
    blows: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    mended: Counter[str] = Counter()
    names: dict[str, str] = {}
    for _, event in events:
        assert isinstance(event, Damaged | Mended)
        id, fall = event.component, event.before - event.after
        names[id] = event.name
        lost[id] += max(0, fall)
        mended[id] += max(0, -fall)
        blows[id] += isinstance(event, Damaged)
    return PrintedTable(
        ["Component", "Blows", "HP lost", "HP repaired"],
        [
            [names[id], f"{blows[id]:,}", f"{n:,}", f"{mended[id]:,}"]
            for id, n in lost.most_common()
        ],
    )


def _mutinies(events: list[tuple[int, Event]]) -> list[str]:
    told: list[str] = []
    for day, event in events:
        if isinstance(event, Mutinied) or not told:
            told.append(f"Day {day}.")
        told[-1] += f" {sentence(event)}"
    return told
