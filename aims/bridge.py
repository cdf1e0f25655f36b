"""What is at stake, on the bridge and on the players' pages."""

import math
from typing import Any

from aims import forecasts, standing, words
from aims.queries import Board, SeenCounter
from voyages.bridge.parts import is_played
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.models import Voyage
from voyages.queries import is_final

# Of aims, and of counters. The rest are folded away, unless they want the GM's word.
SHOWN = 3


def _voyage(book: Logbook) -> Voyage | None:
    """None where nothing can be at stake. A past voyage's days are no measure of today's aims."""
    voyage = book.voyage
    return voyage if voyage.ship.campaign.has_stakes and not is_final(voyage) else None


def _for_gm(book: Logbook) -> dict[str, Any] | None:
    if (voyage := _voyage(book)) is None:
        return None
    board = Board.of(voyage)
    lines, counters = standing.open_aims(board, voyage), board.seen_counters(for_gm=True)
    winds = standing.winds_to_come(board, voyage)
    if not (lines or counters or winds):
        return None
    aims = [line for at, line in enumerate(lines) if line.offer or at < SHOWN]
    odds = {it.line.aim: it for it in forecasts.in_time(voyage, aims) if it.chances}
    rest = [(line.aim.title, line.days_left) for line in lines[len(aims) :]]
    return {
        "aims": [(line, odds.get(line.aim)) for line in aims],
        "counters": counters[:SHOWN],
        "winds": winds,
        "folded": _folded(rest, counters[SHOWN:]),
    }


def _for_players(book: Logbook) -> dict[str, Any] | None:
    if (voyage := _voyage(book)) is None:
        return None
    seen = Board(voyage.ship.campaign_id).seen(for_gm=False)
    aims = [
        (aim, None if aim.last_day is None else aim.last_day - voyage.clock_day)
        for aim in seen.aims
        if aim.status == "open"
    ]
    if not (aims or seen.counters):
        return None
    aims.sort(key=lambda each: math.inf if each[1] is None else each[1])
    rest = [(aim.title, days_left) for aim, days_left in aims[SHOWN:]]
    return {
        "aims": aims[:SHOWN],
        "counters": seen.counters[:SHOWN],
        "folded": _folded(rest, seen.counters[SHOWN:]),
    }


def _folded(
    aims: list[tuple[str, int | None]], counters: list[SeenCounter]
) -> list[tuple[str, str]]:
    """Each one's name, and how it stands."""
    return [(title, words.time_left(days)) for title, days in aims] + [
        (it.name, f"{it.value} of {it.top}") for it in counters
    ]


def _forecast(book: Logbook) -> dict[str, Any] | None:
    if (voyage := _voyage(book)) is None:
        return None
    races = forecasts.in_time(voyage, standing.open_aims(Board.of(voyage), voyage))
    return {"races": races} if races else None


PARTS: list[Action | Panel] = [
    *(
        Action(label=label, route=route, sheet="Aim or counter…", offered=is_played, rank=45)
        for label, route in (("An aim", "aim-new"), ("A counter", "counter-new"))
    ),
    Panel(template="aims/_bridge.html", slot="stakes", context=_for_gm),
    Panel(template="aims/_forecast.html", slot="forecast", context=_forecast),
    Panel(template="aims/_known.html", slot="players_stakes", context=_for_players),
    Panel(template="aims/_known.html", slot="screen", context=_for_players),
]
