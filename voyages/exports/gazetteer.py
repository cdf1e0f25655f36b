"""What is written of the places on her chart. The reading exports print it after the log."""

from dataclasses import dataclass

from voyages.charts import layers
from voyages.log.book import Logbook
from voyages.log.types import Writing


@dataclass(frozen=True)
class PrintedPlace:
    name: str
    writings: list[Writing]


def printed_places(book: Logbook) -> list[PrintedPlace]:
    """By name, and only those that have a note."""
    places = []
    for sign in layers.signs(layers.Scene(book, book.placing)):
        notes = [Writing("public", sign.note), Writing("gm", sign.secret, revealed=False)]
        if written := [note for note in notes if note.text]:
            places.append(PrintedPlace(sign.name, written))
    return sorted(places, key=lambda place: place.name.casefold())
