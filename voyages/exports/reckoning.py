"""The closing account: what the voyage cost, and when the crew rose."""

from collections import Counter
from dataclasses import dataclass

from hazards.engine.records import Event
from voyages.exports.keepsake import Facts, Table
from voyages.log.book import Logbook
from voyages.log.sentences import sentence


@dataclass(frozen=True)
class Reckoning:
    totals: Facts
    hazards: Table
    damage: Table
    mutinies: list[str]


def reckoning(book: Logbook) -> Reckoning:
    totals = book.totals()
    return Reckoning(
        totals=[
            ("Days", f"{totals.days:,}"),
            ("Miles", f"{totals.miles:,.0f}"),
            ("Hazards", f"{totals.hazards:,}"),
            ("HP lost", f"{totals.damage:,}"),
            ("Hands lost", f"{totals.hands_lost:,}"),
            ("Mutinies", f"{totals.mutinies:,}"),
        ],
        hazards=_hazards(book.marks(["hazard"])),
        damage=_damage(book.marks(["damage", "repair"])),
        mutinies=_mutinies(book.marks(["mutiny", "mutiny_ended"])),
    )


def _hazards(marks: list[tuple[int, Event]]) -> Table:
    met = Counter(event.figures["name"] for _, event in marks)
    return Table(["Hazard", "Times met"], [[name, f"{n:,}"] for name, n in met.most_common()])


def _damage(marks: list[tuple[int, Event]]) -> Table:
    blows: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    mended: Counter[str] = Counter()
    for _, event in marks:
        name, fall = event.figures["name"], event.figures["before"] - event.figures["after"]
        lost[name] += max(0, fall)
        mended[name] += max(0, -fall)
        blows[name] += event.kind == "damage"
    return Table(
        ["Component", "Blows", "HP lost", "HP repaired"],
        [
            [name, f"{blows[name]:,}", f"{n:,}", f"{mended[name]:,}"]
            for name, n in lost.most_common()
        ],
    )


def _mutinies(marks: list[tuple[int, Event]]) -> list[str]:
    told: list[str] = []
    for day, event in marks:
        if event.kind == "mutiny" or not told:
            told.append(f"Day {day}.")
        told[-1] += f" {sentence(event)}"
    return told
