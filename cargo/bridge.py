"""Cargo on the bridge and the players' page."""

from typing import Any

from voyages.bridge.parts import is_played
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.queries import Situation


def _deals(now: Situation) -> bool:
    return now.state.options.cargo and is_played(now)


def _keeps_purse(book: Logbook) -> dict[str, Any] | None:
    return {} if book.condition.options.keeps_purse else None


def _carries_cargo(book: Logbook) -> dict[str, Any] | None:
    return {} if book.condition.options.cargo else None


PARTS: list[Action | Panel] = [
    Action(
        label="Plunder, jettison or trade",
        route="cargo-deal",
        sheet="Cargo and shares…",
        offered=_deals,
        rank=40,
        key="c",
    ),
    Action(
        label="Share out",
        route="share-out",
        sheet="Cargo and shares…",
        offered=lambda now: _deals(now) and not now.pending,
        rank=40,
    ),
    Panel(template="cargo/_bridge.html", slot="starboard", rank=31, context=_carries_cargo),
    Panel(template="cargo/_players.html", slot="players", rank=20, context=_keeps_purse),
]
