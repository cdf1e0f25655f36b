"""The Plans page, with one form at a time beside its lists. The same forms open over the bridge."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from aims import services, standing
from aims.forms.aims import AimForm, ChangeAimForm
from aims.forms.counters import ChangeCounterForm, CounterForm
from aims.forms.plans import PlanForm
from aims.models import Aim, CampaignPlan, Counter, Stake
from aims.queries import Board
from campaigns.edits import EditForm
from common.refusals import Refusal, Stale
from hazards.engine.stakes import AimOutcome
from voyages.access import gm_voyage
from voyages.forms.day import DayForm
from voyages.models import Voyage
from voyages.queries import situation
from voyages.services import plans
from voyages.views import bridge, dialogs

StakeForms = AimForm | CounterForm | PlanForm

_OUTCOMES: tuple[AimOutcome, ...] = ("open", "done", "failed")
_MOVES = {"up": 1, "down": -1}
_DROPPED: dict[str, type[Stake]] = {"aim": Aim, "counter": Counter, "campaign_plan": CampaignPlan}


def list_plans(request: HttpRequest, voyage_id: int) -> HttpResponse:
    if request.method == "POST":
        return make(request, voyage_id, PlanForm)
    voyage = gm_voyage(request, voyage_id)
    now = situation(voyage)
    can_set = now.is_free and not (now.state.ended or voyage.archived_at)
    return _page(request, voyage, day_form=DayForm(situation=now) if can_set else None)


def make(
    request: HttpRequest, voyage_id: int, form_class: type[StakeForms], **kwargs: Any
) -> HttpResponse:
    form = dialogs.open_form(request, voyage_id, form_class, **kwargs)
    if bridge.is_htmx(request) and not isinstance(form, PlanForm):
        return dialogs.run_dialog(request, form, lambda valid: valid.save())
    status = form.status if isinstance(form, EditForm) else 422 if form.is_bound else 200
    if form.is_valid():
        try:
            form.save()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 422
        else:
            return redirect("voyage-plans", voyage_id)
    return _page(request, form.voyage, status, form=form)


def change_aim(request: HttpRequest, voyage_id: int, aim_id: int) -> HttpResponse:
    aim = get_object_or_404(Aim, pk=aim_id, campaign=gm_voyage(request, voyage_id).ship.campaign)
    return make(request, voyage_id, ChangeAimForm, stake=aim)


def change_counter(request: HttpRequest, voyage_id: int, counter_id: int) -> HttpResponse:
    campaign = gm_voyage(request, voyage_id).ship.campaign
    counter = get_object_or_404(Counter, pk=counter_id, campaign=campaign)
    return make(request, voyage_id, ChangeCounterForm, stake=counter)


@require_POST
def press(request: HttpRequest, voyage_id: int) -> HttpResponse:
    """A button's name says what to do, and its value to which aim or counter."""
    voyage = gm_voyage(request, voyage_id)
    if "on_plans" not in request.POST:
        revision = bridge.posted_number(request, "revision")
        return bridge.run_service(request, voyage, lambda: _carry_out(request, voyage, revision))
    try:
        # That page is not live, so it is often older than her last step.
        _carry_out(request, voyage, None)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("voyage-plans", voyage.pk)


@require_POST
def drop(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    try:
        if plan := voyage.plans.filter(pk=bridge.posted_number(request, "plan")).first():
            plans.drop_plan(plan=plan)
        for name, model in _DROPPED.items():
            if stake := _posted(request, voyage, model, name):
                services.drop(voyage=voyage, stake=stake)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("voyage-plans", voyage.pk)


def _carry_out(request: HttpRequest, voyage: Voyage, revision: int | None) -> None:
    for status in _OUTCOMES:
        if aim := _posted(request, voyage, Aim, status):
            return services.settle_aim(voyage=voyage, revision=revision, aim=aim, status=status)
    for name, by in _MOVES.items():
        if counter := _posted(request, voyage, Counter, name):
            services.move_counter(voyage=voyage, revision=revision, counter=counter, by=by)
            return None
    raise Stale("That has been dropped.")


def _posted(
    request: HttpRequest, voyage: Voyage, model: type[services.S], name: str
) -> services.S | None:
    if name not in request.POST:
        return None
    rows = model._default_manager.filter(campaign=voyage.ship.campaign_id)
    return rows.filter(pk=bridge.posted_number(request, name)).first()


def _page(request: HttpRequest, voyage: Voyage, status: int = 200, **forms: Any) -> HttpResponse:
    board = Board.of(voyage)
    context = {
        "voyage": voyage,
        "page_route": "voyage-plans",
        "open_aims": standing.open_aims(board, voyage),
        "later_aims": board.aims_that_are("unopened"),
        "past_aims": [(it, board.status(it)) for it in board.aims_that_are("done", "failed")],
        "counters": standing.counters(board),
        "plans": standing.plans(board, voyage),
    }
    return render(request, "aims/plans.html", context | forms, status=status)
