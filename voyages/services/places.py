"""The GM's changes to places, which reach bridges, logs and players."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.models import Campaign
from campaigns.visibility import one_change, raise_counter
from charts import lanes, limits
from charts.models import Map, Place, new_key
from charts.queries import named
from charts.services import store_place
from common.names import name_key
from common.refusals import Refusal
from hazards.engine.route import Spot
from voyages.log.lanes import heard_of, seen_stretches
from voyages.log.places import Gazetteer, any_logged
from voyages.models import Voyage
from voyages.models.voyage import new_secret


@contextmanager
def changing_places(campaign: Campaign) -> Iterator[Gazetteer]:
    """Yields the places as they were. Players are woken only if they could tell a difference."""
    with one_change():
        # This redraws the GM's bridges. Voyages are locked before the campaign, as in a step.
        Voyage.objects.filter(ship__campaign=campaign).update(etag=new_secret())
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
        before = Gazetteer(campaign.pk)
        charted, names = _as_players_see(campaign, before)
        yield before
        now_charted, now_named = _as_players_see(campaign, Gazetteer(campaign.pk))
        if charted != now_charted or any_logged(campaign.pk, (it[0] for it in names ^ now_named)):
            raise_counter(campaign_id=campaign.pk)


def _as_players_see(campaign: Campaign, places: Gazetteer) -> tuple[object, set[tuple[str, Any]]]:
    """Their charts and rumours, and each name that their logs tell otherwise than as written."""
    maps = list(campaign.maps.exclude(placings=None))
    names = {
        (written, (told, map.pk))
        for map in maps
        for written, told in places.names(for_gm=False, map_id=map.pk).told.items()
    }
    charts = [
        (places.charted(map), heard_of(places, map), seen_stretches(places, map))
        for map in maps
        if map.shown != Map.Shown.NONE
    ]
    return (charts, [it.key for it in places.places if places.talk_of(it)]), names


def save_place(
    *,
    map: Map,
    place: Place | None = None,
    name: str,
    kind: str,
    spot: Spot,
    knowledge: str | None = None,
    range: float | None = None,
    note: str = "",
    secret: str = "",
    hearsay: str = "",
) -> Place:
    """With no `knowledge`, a new place is hidden, and players know of an old one what they did."""
    with changing_places(map.campaign) as places:
        if place is None:
            place = Place(campaign=map.campaign, knowledge=Place.Knowledge.HIDDEN)
        elif (place := Place.objects.filter(pk=place.pk).first()) is None:
            raise Refusal("That place has been removed.")
        if (name, map) != (place.name, place.map):
            _rename(place, name, [each for each in places.on(map) if each != place])
        unfound = knowledge not in (None, Place.Knowledge.KNOWN) and places.is_discovered(place)
        if unfound or (knowledge == Place.Knowledge.HIDDEN and places.talk_of(place)):
            # The discovery or the talk stays in the GM's log, but no longer tells of this place.
            place.key = new_key()
        if map != place.map:
            place.ring = None
        moved = place.pk and (place.map, place.kind, place.spot) != (map, kind, spot)
        place.knowledge = knowledge or place.knowledge
        place.map, place.kind, (place.x, place.y) = map, kind, spot
        place.range, place.note, place.secret = range, note, secret
        place.hearsay = hearsay
        store_place(place=place, rumoured=bool(places.talk_of(place)))
        if moved:
            lanes.follow_port(map, place)
        if place.former_names:
            retitle_voyages(map.campaign)
    return place


def _rename(place: Place, name: str, others: list[Place]) -> None:
    if (other := named(others, name)) and name in other.former_names:
        raise Refusal(f"{other} was once called {name}, and the log still knows it by that name.")
    if other:
        raise Refusal(f"This chart already has a place called {other}.")
    former = [each for each in place.former_names if each != name]
    if place.name not in ("", name) and _is_in_use(place):
        former.append(place.name)
    place.name, place.former_names = name, former[-limits.FORMER_NAMES :]


def _is_in_use(place: Place) -> bool:
    """Whether a log, or the GM's notes on a market, go by its name."""
    markets = place.campaign.markets.values_list("name", flat=True)
    has_market = name_key(place.name) in map(name_key, markets)
    return has_market or any_logged(place.campaign_id, [place.name])


def retitle_voyages(campaign: Campaign) -> None:
    """A voyage is listed under the present names of its two ends."""
    places = Gazetteer(campaign.pk)
    rows = Voyage.objects.filter(ship__campaign=campaign)
    names = {map.pk: places.names(for_gm=True, map_id=map.pk) for map in campaign.maps.all()}
    for pk, map_id, *ends in rows.values_list("pk", "placing__map", "origin", "destination"):
        if (told := [names[map_id].name(end) for end in ends]) != ends:
            rows.filter(pk=pk).update(origin=told[0], destination=told[1])


def remove_place(*, place: Place) -> None:
    with changing_places(place.campaign):
        Place.objects.filter(pk=place.pk).delete()
