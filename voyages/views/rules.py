"""The rules that a voyage is played by, and the keys that play it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import player_link, signed_in_gm
from hazards.reference import reference
from voyages.access import gm_voyage, players_voyage
from voyages.log.players import PlayersLogbook
from voyages.views.players import way_back


def for_gm(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    head = voyage.last_step
    context = {"voyage": voyage, "reference": reference(head.pack, head.state.options)}
    return render(request, "voyages/rules.html", context)


def for_players(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    book = PlayersLogbook(players_voyage(player_link(token), voyage_id))
    context = {
        "token": token,
        "back": way_back(request, token, voyage_id),
        "ship_name": book.masthead.ship,
        "reference": reference(book.pack, book.condition.options, for_players=True),
    }
    return render(request, "voyages/players/rules.html", context)


def shortcuts(request: HttpRequest) -> HttpResponse:
    signed_in_gm(request)
    return render(request, "voyages/shortcuts.html")
