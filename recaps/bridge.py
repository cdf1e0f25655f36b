"""What chapters add to the bridge and to the players' page."""

from typing import Any

from django.db.models import Q

from recaps import queries
from recaps.models import Chapter
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.models import Voyage

# A phone is told how these ended, in case it has missed that.
EARLIER_VOYAGES = 5


def _next_time(book: Logbook) -> dict[str, Any] | None:
    pinned = Chapter.objects.filter(campaign__ships__voyages=book.voyage_id, pinned=True).last()
    return {"chapter": pinned} if pinned else None


def _previously(book: Logbook) -> dict[str, Any]:
    return {"chapter": queries.last_published(Q(campaign__ships__voyages=book.voyage_id))}


def _earlier(book: Logbook) -> dict[str, Any]:
    ended = Voyage.objects.filter(
        ship__campaign__ships__voyages=book.voyage_id,
        pk__lt=book.voyage_id,
        ended=True,
        archived_at=None,
        ship__archived_at=None,
    )
    return {"earlier": ended.order_by("-pk").values("pk", "day")[:EARLIER_VOYAGES]}


PARTS: list[Action | Panel] = [
    Action(
        label="End the game session",
        route="session-end",
        template="recaps/_end_on_bridge.html",
        place="heading",
    ),
    Panel(template="recaps/_next_time.html", slot="helm", rank=5, context=_next_time),
    Panel(template="recaps/_previously.html", slot="players_recap", context=_previously),
    Panel(template="recaps/_since.html", slot="players_top", rank=5, context=_earlier),
]
