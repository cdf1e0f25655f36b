from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.models import Campaign
from charts.models import Lane, Map, Place
from common.names import name_key


def scaled_maps(campaign: Campaign) -> QuerySet[Map]:
    return campaign.maps.exclude(miles_per_pixel=None)


def named(places: Iterable[Place], name: str) -> Place | None:
    """The one that has this name, or once had."""
    wanted = name_key(name)
    return next((each for each in places if wanted in map(name_key, each.names)), None)


def lanes_on(map: Map) -> QuerySet[Lane]:
    return Lane.objects.filter(start__map=map).select_related("start", "end")
