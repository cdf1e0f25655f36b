"""A map's image, for those who may see it."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response

from campaigns.access import player_link
from voyages.access import gm_voyage, players_voyage
from voyages.charts.contents import placing_for
from voyages.charts.views.maps import gm_map
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Map


def of_campaign(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponseBase:
    return _send(request, gm_map(request, campaign_id, map_id))


def of_voyage(request: HttpRequest, voyage_id: int) -> HttpResponseBase:
    return _send(request, _map_of(GmLogbook(gm_voyage(request, voyage_id))))


def for_players(request: HttpRequest, token: str, voyage_id: int) -> HttpResponseBase:
    return _send(request, _map_of(PlayersLogbook(players_voyage(player_link(token), voyage_id))))


def _map_of(book: Logbook) -> Map:
    if (placing := placing_for(book)) is None:
        raise Http404
    return placing.map


def _send(request: HttpRequest, map: Map) -> HttpResponseBase:
    """A browser asks again each time, so a map that is taken back is gone at once."""
    etag = f'"{map.digest}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    try:
        file = map.image.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(file, filename="map.jpg", headers={"ETag": etag})
