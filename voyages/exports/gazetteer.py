"""What is written of the places on her chart. The reading exports print it after the log."""

from dataclasses import dataclass

from charts.models import Place
from voyages.log.book import Logbook
from voyages.log.types import Writing


@dataclass(frozen=True)
class PrintedPlace:
    name: str
    writings: list[Writing]


def printed_places(book: Logbook) -> list[PrintedPlace]:
    """By name, and only those that have a note."""
    printed = []
    for place in book.places.on(book.frame.map) if book.frame else ():
        name, public, secret = place.name, place.note, place.secret * book.for_gm
        if not book.places.is_known(place):
            public, secret = "", f"{public}\n\n{secret}".strip() * book.for_gm
            if book.places.knowledge(place) == Place.Knowledge.RUMOURED:
                name, public = f"{name} (rumoured)", book.places.hearsay(place)
        notes = [Writing("public", public), Writing("gm", secret, revealed=False)]
        if written := [note for note in notes if note.text]:
            printed.append(PrintedPlace(name, written))
    return printed
