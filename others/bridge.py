from typing import Any

from others.seen import last_seen
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook

# Each phone is sent these every day.
MOST_LISTED = 10


def _ships_met(book: Logbook) -> dict[str, Any] | None:
    """A stranger of whom they were told nothing is only a mark on their chart."""
    ships = [each for each in book.once(last_seen) if each.name or each.told]
    return {"ships": ships[:MOST_LISTED]} if ships else None


PARTS: list[Action | Panel] = [
    Action(label="Put a ship here…", route="voyage-other-ship", place="chart", rank=30),
    Panel(template="others/_met.html", slot="players", rank=60, context=_ships_met),
]
