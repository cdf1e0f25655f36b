from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from campaigns.access import player_link
from voyages.access import gm_voyage, players_voyage
from voyages.exports import markdown, players_json, spreadsheet
from voyages.exports.downloads import attachment, log_name, one_moment, spool
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.transfer.views import not_exported
from voyages.transfer.writing import Unexportable, write_voyage

WRITERS = {
    "md": (markdown.write, "text/markdown; charset=utf-8"),
    "csv": (spreadsheet.write, "text/csv; charset=utf-8"),
    "json": (players_json.write, "application/json"),
}


def choose(request: HttpRequest, voyage_id: int) -> HttpResponse:
    return render(request, "voyages/exports/choose.html", {"voyage": gm_voyage(request, voyage_id)})


def download(
    request: HttpRequest, voyage_id: int, extension: str, token: str | None = None
) -> HttpResponseBase:
    write, content_type = WRITERS[extension]
    try:
        with one_moment():
            voyage, book = _open(request, voyage_id, token)
            restorable = book.for_gm and extension == "json"
            file = spool(write_voyage(voyage) if restorable else write(book))
    except Unexportable as refusal:
        return not_exported(request, refusal)
    return attachment(file, log_name(book.heading, extension), content_type)


def _open(request: HttpRequest, voyage_id: int, token: str | None) -> tuple[Voyage, Logbook]:
    if token is not None:
        voyage = players_voyage(player_link(token), voyage_id)
        return voyage, PlayersLogbook(voyage)
    voyage = gm_voyage(request, voyage_id)
    # A mistyped "players" must not hand out the secrets.
    for_gm = request.GET.get("copy", "gm") == "gm"
    return voyage, GmLogbook(voyage) if for_gm else PlayersLogbook(voyage)
