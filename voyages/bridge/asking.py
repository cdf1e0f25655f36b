"""Asking the table: on the bridge, on phones and on the table's screen."""

import math
from typing import Any

from hazards.engine.route import compass
from voyages.bridge.parts import is_played
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook


def _question(book: Logbook) -> dict[str, Any] | None:
    return {"question": book.question} if book.question else None


def _pointing(book: Logbook) -> dict[str, Any] | None:
    if not book.pointers:
        return None
    route = book.condition.route
    ways = [(name, x - route.x, y - route.y) for name, (x, y) in book.pointers]
    return {
        "pointing": [
            (name, math.hypot(east, north), compass(math.degrees(math.atan2(east, north)) % 360))
            for name, east, north in ways
        ]
    }


PARTS: list[Action | Panel] = [
    Action(label="Ask the table…", route="ask-table", offered=is_played, place="course", key="v"),
    Panel(template="voyages/bridge/_vote.html", slot="helm", rank=2, context=_question),
    Panel(template="voyages/bridge/_pointing.html", slot="helm", rank=3, context=_pointing),
    Panel(template="voyages/players/_vote.html", slot="officer_top", rank=10, context=_question),
    Panel(template="voyages/players/_votes.html", slot="screen", rank=1, context=_question),
]
