"""Finding the voyage that a request names, through `campaigns.access`."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import Gone, gm_object
from campaigns.models import PlayerLink
from voyages.models import Voyage


class Archived(Gone):
    heading = "That is in the archive"
    explanation = "Your GM has put this voyage or her ship away. Your link still works."
    label = "Go to the log"


def gm_voyage(request: HttpRequest, voyage_id: int) -> Voyage:
    voyages = Voyage.objects.select_related("ship__campaign", "head")
    return gm_object(request, voyages, voyage_id, via="ship__campaign")


def players_voyages(link: PlayerLink) -> QuerySet[Voyage]:
    return Voyage.objects.filter(
        ship__campaign=link.campaign_id, archived_at=None, ship__archived_at=None
    )


def players_voyage(link: PlayerLink, voyage_id: int) -> Voyage:
    voyages = Voyage.objects.select_related("ship__campaign", "head")
    voyage = get_object_or_404(voyages, pk=voyage_id, ship__campaign=link.campaign_id)
    if voyage.archived_at or voyage.ship.archived_at:
        raise Archived(link.get_absolute_url())
    return voyage
