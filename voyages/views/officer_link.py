"""What a player can do with their officer's own link."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import player_link
from charts.fields import SpotField
from common.refusals import Refusal, Stale
from hazards.engine.records import Edge
from receipts.middleware import sent_before
from ships.duties import ship_duties
from ships.forms.officers import OwnBonusesForm
from ships.models import Officer
from ships.queries import officer_value
from voyages.access import Archived, players_voyage
from voyages.forms.notes import EntryForm
from voyages.models import Voyage
from voyages.services import answers, bonuses, notes, table
from voyages.views import players
from voyages.views.bridge import is_htmx, posted_number

EDGES: dict[str, Edge] = {"advantage": "advantage", "disadvantage": "disadvantage"}
FIRST_ARRIVED = (
    "What you sent the first time did arrive, and is in the log. To put this in its place, "
    "withdraw that one below, then sign again."
)


def _officer(token: str) -> Officer:
    officers = Officer.objects.select_related("ship__campaign", "link")
    link = player_link(token)
    officer = get_object_or_404(officers, link=link)
    if officer.ship.archived_at:
        raise Archived(link.get_absolute_url())
    return officer


def officer_aboard(token: str, voyage_id: int) -> tuple[Officer, Voyage]:
    officer = _officer(token)
    assert officer.link
    voyage = players_voyage(officer.link, voyage_id)
    if voyage.ship_id != officer.ship_id:
        raise Http404
    return officer, voyage


def _back(request: HttpRequest, token: str, status: int = 200, **extra: Any) -> HttpResponse:
    if status == 200 and not is_htmx(request):
        return redirect("players-campaign", token)
    pinned = posted_number(request, "pinned")
    return players.show(request, token, pinned if pinned > 0 else None, status, **extra)


def run_for_officer(request: HttpRequest, token: str, service: Callable[[], None]) -> HttpResponse:
    """Shows the officer's page after a service, with why it refused if it did."""
    try:
        service()
    except Refusal as refusal:
        return _back(request, token, 409, refusal=refusal)
    return _back(request, token)


@require_POST
def volunteer(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    return run_for_officer(
        request,
        token,
        lambda: answers.volunteer(
            voyage=voyage,
            officer=officer,
            ticket=posted_number(request, "ticket"),
            call_id=request.POST.get("call", ""),
            post=request.POST.get("post", ""),
            steps_forward="stand_down" not in request.POST,
        ),
    )


@require_POST
def stand_in(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    return run_for_officer(
        request,
        token,
        lambda: answers.stand_in(
            voyage=voyage,
            officer=officer,
            ticket=posted_number(request, "ticket"),
            key=request.POST.get("key", ""),
            steps_forward="stand_down" not in request.POST,
        ),
    )


@require_POST
def vote(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    chosen = {name: posted_number(request, name) for name in ("ticket", "option")}
    return run_for_officer(
        request, token, lambda: table.vote(voyage=voyage, officer=officer, **chosen)
    )


@require_POST
def point(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    try:
        spot = None if "stop" in request.POST else SpotField().clean(request.POST.get("spot"))
    except ValidationError as error:
        return _back(request, token, 422, refusal=error.messages[0])
    return run_for_officer(
        request, token, lambda: table.point(voyage=voyage, officer=officer, spot=spot)
    )


@require_POST
def roll(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    key, typed = request.POST.get("key", ""), request.POST.get("die")
    if "by_app" in request.POST:
        typed = None
    edge, added = EDGES.get(request.POST.get("edge", ""), ""), request.POST.get("added", "").strip()
    kept: dict[str, Any] = {"bad_key": key, "typed": typed, "own_edge": edge, "added": added}
    if typed is not None and not typed.strip():
        return _back(request, token, 422, bad_die="Type what your die shows.", **kept)
    try:
        answers.answer_roll(
            voyage=voyage,
            officer=officer,
            ticket=posted_number(request, "ticket"),
            key=key,
            typed=typed,
            edge=edge,
            added=added,
        )
    except Stale as refusal:
        return _back(request, token, 409, refusal=refusal)
    except Refusal as refusal:
        return _back(request, token, 422, bad_die=refusal, **kept)
    return _back(request, token)


@require_POST
def write(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    officer, voyage = officer_aboard(token, voyage_id)
    form = EntryForm(request.POST)
    if sent_before(request):
        form.add_error("text", FIRST_ARRIVED)
    if form.is_valid():
        try:
            notes.write_entry(voyage=voyage, officer=officer, text=form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error("text", str(refusal))
        else:
            return _back(request, token, signed=True)
    return _back(request, token, 422, entry_form=form)


@require_POST
def withdraw(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    (officer, voyage), note_id = officer_aboard(token, voyage_id), posted_number(request, "note")
    return run_for_officer(
        request,
        token,
        lambda: notes.withdraw_entry(voyage=voyage, officer=officer, note_id=note_id),
    )


def edit_bonuses(request: HttpRequest, token: str) -> HttpResponse:
    officer = _officer(token)
    form = OwnBonusesForm(
        request.POST if request.method == "POST" else None,
        request.FILES or None,
        officer=officer_value(officer),
        duties=ship_duties(officer.ship),
    )
    if form.is_valid() and not form.character:
        try:
            bonuses.edit_bonuses(officer=officer, **form.bonuses())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("players-campaign", token)
    context = {"token": token, "name": officer.name, "form": form}
    return render(request, "voyages/players/bonuses.html", context, status=form.status)
