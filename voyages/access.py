"""Finding the voyage that a request names, through `campaigns.access`."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import Gone, gm_object
from campaigns.models import PlayerLink
from ships.models import Officer
from voyages.models import Voyage

# With the rows that nearly every page and order wants.
IN_FULL = Voyage.objects.select_related("ship__campaign", "head", "placing__map", "pending")


class Archived(Gone):
    heading = "That is in the archive"
    explanation = "Your GM has put this voyage or her ship away. Your link still works."
    label = "Go to the log"


def gm_voyage(request: HttpRequest, voyage_id: int) -> Voyage:
    return gm_object(request, IN_FULL, voyage_id, via="ship__campaign")


def players_voyages(link: PlayerLink) -> QuerySet[Voyage]:
    return Voyage.objects.filter(
        ship__campaign=link.campaign_id, archived_at=None, ship__archived_at=None
    )


def followed_voyage(link: PlayerLink, officer: Officer | None = None) -> Voyage | None:
    """The one that was last played, or on an officer's link, their own ship's latest."""
    voyages = players_voyages(link)
    if officer:
        first = voyages.filter(ship=officer.ship_id).order_by("ended", "-pk")
    else:
        first = voyages.order_by(*Voyage.LAST_PLAYED_FIRST)
    # Sorting only the keys keeps every other voyage's state unread.
    return IN_FULL.filter(pk=first.values("pk")[:1]).first()


def players_voyage(link: PlayerLink, voyage_id: int) -> Voyage:
    voyage = get_object_or_404(IN_FULL, pk=voyage_id, ship__campaign=link.campaign_id)
    if voyage.archived_at or voyage.ship.archived_at:
        raise Archived(link.get_absolute_url())
    return voyage
