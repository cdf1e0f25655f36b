"""The players' live page. An officer's own link adds their rolls and their log entries to it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import player_changes, player_link
from campaigns.models import PlayerLink
from hazards.engine import crew
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Call
from hazards.engine.records import Roll
from ships.models import Officer
from voyages import queries, unchanged
from voyages.access import followed_voyage, players_voyage
from voyages.forms.notes import EntryForm
from voyages.log.fleet import fleet
from voyages.log.players import PlayersLogbook
from voyages.log.types import Condition
from voyages.log.window import Wanted
from voyages.models.table import seat_key
from voyages.services.bonuses import may_edit_bonuses
from voyages.services.notes import own_entries
from voyages.views import shared_page
from voyages.views.bridge import is_htmx

LIVE = "voyages/players/_live.html"
OWN_ENTRIES = 5


@require_safe
def follow(request: HttpRequest, token: str, voyage_id: int | None = None) -> HttpResponse:
    if "seen" in request.GET and (changes := player_changes(token)) is not None:
        if request.GET["seen"] == str(changes):
            return HttpResponse(status=204)
        # After each change every phone asks at once, and one rendering serves them all.
        shared = shared_page.cached(token, changes, voyage_id, Wanted.read(request.GET))
        if shared and not shared.personal and is_htmx(request):
            return _update(request, render_to_string(LIVE, {"shared": shared}))
    return show(request, token, voyage_id)


def show(
    request: HttpRequest, token: str, voyage_id: int | None, status: int = 200, **extra: Any
) -> HttpResponse:
    link = player_link(token)
    officer = Officer.objects.filter(link=link).first() if link.personal else None
    shared = shared_page.drawn(link, officer, voyage_id, Wanted.read(request.POST or request.GET))
    context = {"token": token, "shared": shared, "pinned": voyage_id}
    if officer:
        context |= _officer_context(link, officer, voyage_id)
    if is_htmx(request):
        return _update(request, render_to_string(LIVE, context | extra, request), status)
    return render(request, "voyages/players/page.html", context | extra, status=status)


def _update(request: HttpRequest, html: str, status: int = 200) -> HttpResponse:
    return HttpResponse(unchanged.without(html, request.GET.get("have", "").split()), status=status)


def _officer_context(link: PlayerLink, officer: Officer, reading: int | None) -> dict[str, Any]:
    """Their rolls are those of the voyage that their ship is on, whichever one they are reading."""
    latest = followed_voyage(link, officer)
    own: dict[str, Any] = {
        "officer": {"key": officer.key, "name": officer.name, "aboard": officer.aboard},
        "is_dead": officer.state == Officer.State.DEAD,
        # A random token would make equal pages differ. Every write from here raises the counter.
        "once": f"change-{link.campaign.player_changes}",
        "may_edit": officer.aboard and may_edit_bonuses(latest),
    }
    if latest is None:
        return own
    book, pending = PlayersLogbook(latest), queries.pending_step(latest)
    under_way = book.under_way(pending) if pending else None
    condition = under_way.condition if under_way else book.condition
    me = next((it.officer for it in condition.officers if it.officer.id == officer.key), None)
    own |= {"book": book, "condition": condition, "my_vote": None}
    if officer.aboard:
        own |= {
            "me": me,
            "seat_voyage": latest.pk,
            "entry_form": None if own["is_dead"] else EntryForm(),
        }
        own["seat_options"] = condition.options
        own["may_point"] = me and not own["is_dead"] and reading in (None, latest.pk)
        if book.question and (
            vote := book.question.votes.get(seat_key(latest.ship_id, officer.key))
        ):
            own["my_vote"] = vote.option
        own["my_entries"] = own_entries(latest, officer).values("pk", "day", "text")[:OWN_ENTRIES]
    if under_way and (call := under_way.call):
        rows = [row for row in call.rows if row.officer == officer.key]
        own |= {"my_call": call, "my_rows": rows, "ticket": under_way.ticket}
        own["my_posts"] = _open_posts(book.pack, call, me) if me else []
        own["my_offers"] = _offers(call, condition, me) if me else []
    return own


def _offers(call: Call, condition: Condition, me: crew.Person) -> list[Roll]:
    """The vacant posts' rolls that they could take, or have taken and not yet made."""
    vacant = dict(condition.vacant) if call.kind == "group" and me.is_fit else {}
    rows = (row for row in call.rows if row.may_stand_in and row.post in vacant)
    return [row for row in rows if row.vacant or (row.officer == me.id and row.total is None)]


def _open_posts(pack: Pack, call: Call, me: crew.Person) -> list[tuple[str, str, bool]]:
    """In an open muster, each post of theirs that has yet to roll, and whether it takes part."""
    if not (call.hazard and pack.hazards[call.hazard].muster and me.is_fit):
        return []
    taking_part = {row.post for row in call.rows}
    rolled = {row.post for row in call.rows if row.value is not None or row.total is not None}
    return [
        (key, post.name, key in taking_part)
        for key, post in pack.posts.items()
        if key in me.posts and key not in rolled
    ]


@require_safe
def ships(request: HttpRequest, token: str) -> HttpResponse:
    context = {"token": token, "fleet": fleet(player_link(token).campaign)}
    return render(request, "voyages/players/ships.html", context)


@require_safe
def chart(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    book = PlayersLogbook(players_voyage(player_link(token), voyage_id))
    context = {
        "token": token,
        "book": book,
        "condition": book.condition,
        "base": reverse("players-voyage", args=[token, voyage_id]),
        "back": way_back(request, token, voyage_id),
    }
    return render(request, "voyages/players/chart.html", context)


def way_back(request: HttpRequest, token: str, voyage_id: int) -> str:
    """To the live page as the reader left it: following play, unless they chose this voyage."""
    if "pinned" in request.GET:
        return reverse("players-voyage", args=[token, voyage_id])
    return reverse("players-campaign", args=[token])
