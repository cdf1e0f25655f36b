"""What the bridge offers about people."""

from typing import Any

from people import queries
from voyages.bridge.parts import is_played
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.models import Voyage
from voyages.queries import Situation, situation


def _has_lost_hands(now: Situation) -> bool:
    aboard = (each for each in now.state.crew.officers if not each.is_gone)
    return is_played(now) and bool(now.state.nameless_lost) and any(aboard)


def _has_trouble(now: Situation) -> bool:
    return bool(queries.occasions(now, now.state.day))


def _ringleader(book: Logbook) -> dict[str, Any]:
    return {"ringleader": queries.ringleader(situation(Voyage.objects.get(pk=book.voyage_id)))}


PARTS: list[Action | Panel] = [
    Action(
        label="After the fight…",
        route="order-fight",
        group="For the log",
        offered=is_played,
        rank=1,
    ),
    Action(label="Say who was lost…", route="order-lost", offered=_has_lost_hands, place="tools"),
    Action(
        label="Who was behind it…",
        route="day-faces",
        group="For the log",
        args=lambda now: [now.voyage.pk, now.state.day],
        offered=_has_trouble,
        rank=2,
    ),
    Action(label="Name a hand…", route="name-a-hand", group="Crew", offered=is_played, rank=3),
    Panel(template="people/_ringleader.html", slot="mutiny", context=_ringleader),
]
