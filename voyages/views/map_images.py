"""A map's picture or its land, for those who may see it."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

from campaigns.access import player_link
from charts import coast, limits, map_files
from charts.fog import Fog
from charts.models import Map
from voyages.access import gm_voyage, players_voyage
from voyages.charts.contents import fog_for
from voyages.log.players import PlayersLogbook
from voyages.views.chart import gm_map

KEPT_FOR_GOOD = "private, max-age=31536000, immutable"

Sender = Callable[[HttpRequest, Map, Fog | None], HttpResponseBase]


def of_campaign(
    request: HttpRequest, campaign_id: int, map_id: int, send: Sender
) -> HttpResponseBase:
    return send(request, gm_map(request, campaign_id, map_id), None)


def of_voyage(
    request: HttpRequest, voyage_id: int, send: Sender, token: str | None = None
) -> HttpResponseBase:
    if token is None:
        return send(request, gm_voyage(request, voyage_id).frame().map, None)
    book = PlayersLogbook(players_voyage(player_link(token), voyage_id))
    if book.frame is None:
        raise Http404
    return send(request, book.frame.map, fog_for(book))


def land(request: HttpRequest, map: Map, fog: Fog | None) -> HttpResponseBase:
    for file in coast.files_of(map, fog):
        if file.digest == request.GET.get("v"):
            return HttpResponse(file.svg, "image/svg+xml", headers={"Cache-Control": KEPT_FOR_GOOD})
    # The page is a day behind. It gets all that it could be looking for, and must not keep that.
    return HttpResponse(coast.file_of(coast.coast_of(map, fog)).svg, "image/svg+xml")


def picture(request: HttpRequest, map: Map, fog: Fog | None) -> HttpResponseBase:
    """A browser asks again each time, so a map that is taken back is gone at once."""
    if not map.image:
        raise Http404
    etag = f'"{map_files.version(map, fog)}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    side = next((n for n in limits.SERVED_SIDES if str(n) == request.GET.get("side")), None)
    try:
        if side or fog:
            jpeg = map_files.copy(map, side or limits.MAP_SIDE, fog)
        else:
            jpeg = map_files.read(map)
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(jpeg, "image/jpeg", headers={"ETag": etag})
