"""Cruising a lane, drawing an encounter, and the lanes that players have heard of."""

from typing import Any

from voyages.bridge.parts import takes_orders
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.log.lanes import heard_of
from voyages.queries import Situation


def _is_afloat(now: Situation) -> bool:
    return now.is_free and now.state.status in ("at_sea", "at_anchor")


def _heard_of(book: Logbook) -> dict[str, Any] | None:
    lanes = heard_of(book.places, book.frame.map) if book.frame else []
    return {"lanes": lanes} if lanes else None


PARTS: list[Action | Panel] = [
    Action(
        label="Cruise a lane…",
        route="cruise",
        offered=takes_orders,
        place="course",
        rank=55,
        # It asks the logbook whether there are any, which has read the places already.
        template="voyages/bridge/_cruise.html",
    ),
    Action(
        label="Encounter now",
        route="order-encounter",
        how="press",
        offered=_is_afloat,
        rank=55,
    ),
    Panel(template="voyages/players/_lanes.html", slot="players", rank=51, context=_heard_of),
]
