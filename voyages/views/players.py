"""The players' live page. An officer's own link adds their rolls and their log entries to it."""

import threading
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import player_changes, player_link
from campaigns.models import PlayerLink
from ships.models import Officer
from voyages import queries
from voyages.access import players_voyage, players_voyages
from voyages.forms.notes import EntryForm
from voyages.log.entries import Entry
from voyages.log.fleet import fleet
from voyages.log.players import PlayersLogbook
from voyages.log.window import Wanted, window
from voyages.models import Voyage
from voyages.services.bonuses import may_edit_bonuses
from voyages.views.bridge import is_htmx

_rendering = threading.Lock()
CACHE_SECONDS = 60
LIVE = "voyages/players/_live.html"


@dataclass(frozen=True)
class Shared:
    """The part of the page that is the same for everybody who holds one link."""

    title: str
    html: str
    # An officer's link, whose page has more to it.
    personal: bool


@require_safe
def follow(request: HttpRequest, token: str, voyage_id: int | None = None) -> HttpResponse:
    if "seen" in request.GET and (changes := player_changes(token)) is not None:
        if request.GET["seen"] == str(changes):
            return HttpResponse(status=204)
        # After each change every phone asks at once, and one rendering serves them all.
        shared = cache.get(_key(token, changes, voyage_id, Wanted.read(request.GET)))
        if shared and not shared.personal and is_htmx(request):
            return HttpResponse(render_to_string(LIVE, {"shared": shared}))
    return show(request, token, voyage_id)


def _key(token: str, changes: int, voyage_id: int | None, wanted: Wanted) -> str:
    return f"players/{token}/{changes}/{voyage_id}/{wanted.show}/{wanted.since}"


def show(
    request: HttpRequest, token: str, voyage_id: int | None, status: int = 200, **extra: Any
) -> HttpResponse:
    link = player_link(token)
    officer = Officer.objects.filter(link=link).first() if link.personal else None
    wanted = Wanted.read(request.POST or request.GET)
    key = _key(token, link.campaign.player_changes, voyage_id, wanted)
    shared = cache.get(key)
    if shared is None:
        with _rendering:
            shared = cache.get_or_set(
                key, lambda: _shared(link, officer, voyage_id, wanted), CACHE_SECONDS
            )
    context = {"token": token, "shared": shared, "pinned": voyage_id}
    if officer:
        context |= _officer_context(link, officer)
    template = LIVE if is_htmx(request) else "voyages/players/page.html"
    return render(request, template, context | extra, status=status)


def _voyage(link: PlayerLink, officer: Officer | None, voyage_id: int | None) -> Voyage | None:
    """The one that was asked for, or else the newest that is under way, or else the newest."""
    if voyage_id is not None:
        return players_voyage(link, voyage_id)
    voyages = players_voyages(link).select_related("ship__campaign", "head")
    if officer:
        voyages = voyages.filter(ship=officer.ship_id)
    return voyages.order_by("ended", "-pk").first()


def _shared(
    link: PlayerLink, officer: Officer | None, voyage_id: int | None, wanted: Wanted
) -> Shared:
    campaign, voyage = link.campaign, _voyage(link, officer, voyage_id)
    here = reverse("players-campaign", args=[link.token])
    context: dict[str, Any] = {
        "token": link.token,
        "campaign_name": campaign.name,
        "seen": campaign.player_changes,
        "fleet": fleet(campaign),
        "here": here,
    }
    if voyage:
        book, pending = PlayersLogbook(voyage), queries.pending_step(voyage)
        under_way = book.under_way(pending) if pending else None
        begun = under_way.so_far if under_way and under_way.so_far.day > voyage.day else None
        base = reverse("players-voyage", args=[link.token, voyage.pk])
        context |= {
            "book": book,
            "base": base,
            "here": base if voyage_id else here,
            "condition": under_way.condition if under_way else book.condition,
            "call": under_way.call if under_way else None,
            "so_far": Entry(begun, book.masthead.ship) if begun else None,
            "log": window(book, wanted, slides=False, without=begun.day if begun else None),
        }
    title = context["book"].masthead.ship if voyage else campaign.name
    return Shared(title, render_to_string("voyages/players/_shared.html", context), link.personal)


def _officer_context(link: PlayerLink, officer: Officer) -> dict[str, Any]:
    """Their rolls are those of the voyage that their ship is on, whichever one they are reading."""
    latest = _voyage(link, officer, None)
    own: dict[str, Any] = {
        "officer": {"name": officer.name, "aboard": officer.aboard},
        # A random token would make equal pages differ. Every write from here raises the counter.
        "once": f"change-{link.campaign.player_changes}",
        "may_edit": officer.aboard and may_edit_bonuses(latest),
    }
    if latest and officer.aboard:
        own |= {"seat_voyage": latest.pk, "entry_form": EntryForm()}
    pending = queries.pending_step(latest) if latest else None
    under_way = PlayersLogbook(latest).under_way(pending) if latest and pending else None
    if under_way and under_way.call:
        rows = [row for row in under_way.call.rows if row.officer == officer.key]
        own |= {"my_call": under_way.call, "my_rows": rows, "ticket": under_way.ticket}
    return own
