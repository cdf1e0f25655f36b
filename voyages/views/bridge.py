"""The bridge: one live page, and the buttons on it that need no form of their own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, retarget

from common.refusals import Refusal
from hazards.engine.rules.outlook import seamanship_odds
from hazards.engine.standing_jobs import at_work
from voyages import queries
from voyages.access import gm_voyage
from voyages.bridge.registry import actions_now
from voyages.forms.call import CallForm
from voyages.forms.day import SailOnForm
from voyages.log import asides
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.held import held_back
from voyages.log.window import Wanted, window
from voyages.models import Voyage
from voyages.services import answers, notes, plans, sailing_on
from voyages.services import undo as undoing
from voyages.services.briefing import standing_jobs


@require_safe
def bridge(request: HttpRequest, voyage_id: int) -> HttpResponse:
    if (seen := request.GET.get("seen")) and queries.has_etag(voyage_id, seen):
        return HttpResponse(status=204)
    return show(request, gm_voyage(request, voyage_id))


def show(request: HttpRequest, voyage: Voyage, status: int = 200, **extra: Any) -> HttpResponse:
    """The bridge, or the whole log if the page has said which part of that it wants."""
    book, situation = GmLogbook(voyage), queries.situation(voyage)
    asked = request.POST or request.GET
    context: dict[str, Any] = {
        "voyage": voyage,
        "book": book,
        "base": voyage.get_absolute_url(),
        "condition": book.condition,
        "pending": situation.pending,
        "now": situation,
        "actions": actions_now(situation),
        "editable": True,
        "whole_log": "since" in asked or "show" in request.GET,
    }
    today = None
    if situation.pending:
        under_way = book.under_way(situation.pending)
        context["condition"] = under_way.condition
        if under_way.so_far.day > voyage.day:
            today = under_way.so_far.day
            context["so_far"] = Entry(under_way.so_far, book.masthead.ship)
    if context["whole_log"]:
        log = window(book, Wanted.read(asked), slides=True, without=today)
        context |= {"log": log, "held_back": book.held_back()}
        live = "voyages/bridge/_whole_log.html"
    else:
        context |= _helm(book, situation)
        if today is None:
            context["log"] = window(book, Wanted(since=voyage.day), slides=True)
            newest = [fold.last for fold in context["log"].folds]
        else:
            newest = [context["so_far"]]
        context["plans_due"] = [line for it in newest for line in asides.plans(it.log)]
        context["hunters"] = [line for it in newest for line in asides.hunters(it.log)]
        live = "voyages/bridge/_live.html"
    template = live if is_htmx(request) else "voyages/bridge/page.html"
    return render(request, template, context | extra, status=status)


def _helm(book: GmLogbook, now: queries.Situation) -> dict[str, Any]:
    voyage, pending = now.voyage, now.pending
    last = queries.last_order(voyage)
    lookouts = at_work(now.state.crew, now.once(standing_jobs), "lookout")
    context: dict[str, Any] = {
        "can_undo": bool(pending or last.number) and not now.is_final,
        "can_redo": queries.can_redo(voyage) and not now.is_final,
        "undo_question": undoing.question(now),
        "batched": not (pending or now.is_final) and queries.took_days(voyage, last),
        "plan_notices": plans.notices(now),
        "lookouts": [each.name for each in lookouts],
    }
    if pending:
        context["form"] = call_form(now)
    if now.dawn_wind:
        context["condition"] = replace(book.condition, wind=book.seen_wind(now.dawn_wind))
    wind = now.dawn_wind or now.state.wind
    if wind and not wind.stormy and now.state.options.sailing == "wind":
        context["seamanship"] = seamanship_odds(now.state, wind.strength).items()
    return context


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def call_form(situation: queries.Situation, data: Any = None) -> CallForm:
    assert situation.pending
    call, inputs = situation.pending.call, situation.pending.whole_inputs()
    return CallForm(data, call=call, inputs=inputs, state=situation.state, pack=situation.pack)


def run_service(
    request: HttpRequest, voyage: Voyage, service: Callable[[], str | None]
) -> HttpResponse:
    """Shows the bridge after a service, with what it had to say or why it refused."""
    try:
        notice = service()
    except Refusal as refusal:
        return show(request, gm_voyage(request, voyage.pk), 409, refusal=refusal)
    return show_notice(request, voyage, notice)


def show_notice(request: HttpRequest, voyage: Voyage, notice: str | None) -> HttpResponse:
    """The bridge after an order, wherever on the page that was given."""
    if is_htmx(request):
        return retarget(show(request, voyage, notice=notice), "#live")
    if notice:
        messages.info(request, notice)
    return redirect(voyage)


def posted_number(request: HttpRequest, name: str) -> int:
    """A hidden number. One that is missing or mangled matches nothing, and so is stale."""
    try:
        return int(
            forms.IntegerField(min_value=0, max_value=2**31 - 1).clean(request.POST.get(name))
        )
    except forms.ValidationError:
        return -1


@require_POST
def sail_on(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, form = gm_voyage(request, voyage_id), SailOnForm(request.POST)
    if not form.is_valid():
        return show(request, voyage, 422, sail_on=form)
    return run_service(
        request, voyage, lambda: sailing_on.sail_on(voyage=voyage, **form.cleaned_data)
    )


@require_POST
def undo(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, revision = gm_voyage(request, voyage_id), posted_number(request, "revision")
    whole, confirmed = "one_step" not in request.POST, "confirmed" in request.POST
    try:
        now_on = undoing.undo(
            voyage=voyage, revision=revision, whole_batch=whole, confirmed=confirmed
        )
    except Refusal as refusal:
        return show(request, gm_voyage(request, voyage.pk), 409, refusal=refusal)
    if not is_htmx(request):
        return redirect(now_on)
    if now_on != voyage:
        return HttpResponseClientRedirect(now_on.get_absolute_url())
    return show(request, voyage)


@require_POST
def redo(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, revision = gm_voyage(request, voyage_id), posted_number(request, "revision")
    return run_service(request, voyage, lambda: undoing.redo(voyage=voyage, revision=revision))


@require_POST
def step_back(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, revision = gm_voyage(request, voyage_id), posted_number(request, "revision")
    return run_service(request, voyage, lambda: answers.step_back(voyage=voyage, revision=revision))


@require_POST
def answer_call(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, revision = gm_voyage(request, voyage_id), posted_number(request, "revision")
    situation, call_id = queries.situation(voyage), request.POST.get("call", "")
    if situation.pending is None or situation.pending.call.id != call_id:
        return show(request, voyage, 409, refusal=answers.OVER)
    form = call_form(situation, request.POST)
    if not form.is_valid():
        return show(request, voyage, 422, form=form)
    gm_input = form.gm_input(request.GET.get("do", "resolve"), request.GET.get("key", ""))
    return run_service(
        request,
        voyage,
        lambda: answers.answer_call(
            voyage=voyage, revision=revision, call_id=call_id, gm_input=gm_input
        ),
    )


@require_POST
def reveal(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, day = gm_voyage(request, voyage_id), posted_number(request, "day")
    secret, shown = request.POST.get("secret", ""), "hide" not in request.POST
    before = held_back(voyage)
    response = run_service(
        request, voyage, lambda: notes.reveal(voyage=voyage, day=day, secret=secret, shown=shown)
    )
    # Hiding it has held back a passage in the GM's own words, which they must now look at.
    if url := next((each.url for each in held_back(voyage) if each not in before), ""):
        return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
    return response


@require_POST
def strike_entry(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage, note_id = gm_voyage(request, voyage_id), posted_number(request, "note")
    return run_service(request, voyage, lambda: notes.strike_entry(voyage=voyage, note_id=note_id))
