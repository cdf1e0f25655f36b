"""Storing maps and places. What a change means for voyages and players is `voyages`' business."""

import math
import random
from contextlib import suppress

from django.db import transaction

from campaigns.models import Campaign
from charts import limits, map_files
from charts.images import MapImage
from charts.models import BLANK, Map, Place
from charts.queries import named
from common.refusals import Refusal
from hazards.engine.places import MOST_PLACES
from hazards.engine.route import Spot

# Players see every rumour's centre, so a generator that could be worked out from them will not do.
_RANDOM = random.SystemRandom()


def add_map(*, campaign: Campaign, name: str, image: MapImage) -> Map:
    require_room_for_map(campaign)
    map = Map(campaign=campaign, name=name)
    with map_files.stored(map, image):
        map.save()
    return map


def require_room_for_map(campaign: Campaign) -> None:
    if campaign.maps.exclude(BLANK).count() >= limits.MAPS:
        raise Refusal(f"{campaign} has {limits.MAPS} maps, the most that it can. Remove one first.")


@transaction.atomic
def blank_chart(*, campaign: Campaign) -> Map:
    """The campaign's one. A new one has no picture to hide, so players see it."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    side = limits.BLANK_MILES
    return campaign.maps.filter(BLANK).first() or campaign.maps.create(
        name="Blank chart", width=side, height=side, miles_per_pixel=1, shown=Map.Shown.WHOLE
    )


def store_place(*, place: Place, rumoured: bool = False) -> None:
    """It may be `rumoured` by talk in a log, whatever its own row says."""
    if place.pk is None and place.campaign.places.count() >= MOST_PLACES:
        raise Refusal(f"A campaign can have at most {MOST_PLACES:,} places. Remove some first.")
    if place.knowledge == Place.Knowledge.RUMOURED or rumoured:
        _keep_in_ring(place)
    place.save()


def ring_round(*, place: Place) -> None:
    """Players see nothing of the ring until the place is rumoured."""
    _keep_in_ring(place)
    place.save(update_fields=["ring"])


def _keep_in_ring(place: Place) -> None:
    if place.map and not (place.ring and math.dist(place.spot, place.ring[:2]) <= place.ring[2]):
        place.ring = _new_ring(place, place.map)


def chart_port(*, map: Map, name: str, spot: Spot) -> None:
    """Where a ship lies. A campaign that has all the places that it can may still sail."""
    if map.holds(*spot) and not named(map.places.all(), name):
        port = Place(campaign=map.campaign, map=map, name=name, x=spot[0], y=spot[1])
        port.kind, port.knowledge = Place.Kind.PORT, Place.Knowledge.KNOWN
        with suppress(Refusal):
            store_place(place=port)


def _new_ring(place: Place, map: Map) -> list[float]:
    radius = min(
        limits.RUMOUR_MILES / (map.miles_per_pixel or 1),
        max(map.width, map.height) * limits.RUMOUR_SHARE_OF_MAP,
    )
    # The square root makes every part of the circle as likely as any other.
    off, angle = radius * math.sqrt(_RANDOM.random()), _RANDOM.uniform(0, math.tau)
    return [place.x + off * math.cos(angle), place.y + off * math.sin(angle), radius]
