from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from common.refusals import Refusal
from voyages import queries
from voyages.access import gm_voyage
from voyages.forms.day import PlanForm
from voyages.services import plans
from voyages.views.bridge import posted_number


def list_plans(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    situation = queries.situation(voyage)
    form = PlanForm(request.POST if request.method == "POST" else None, situation=situation)
    if form.is_valid():
        when = {name: form.cleaned_data[name] for name in ("day", "mile", "note")}
        try:
            plans.make_plan(voyage=voyage, orders=form.command(), **when)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("voyage-plans", voyage.pk)
    context = {
        "voyage": voyage,
        "form": form,
        "plans": voyage.plans.order_by("day", "mile", "pk"),
        "today": situation.state.day,
        "pack": situation.pack,
    }
    return render(request, "voyages/plans.html", context, status=422 if form.is_bound else 200)


@require_POST
def drop_plan(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    plan = voyage.plans.filter(pk=posted_number(request, "plan")).first()
    if plan and not voyage.archived_at:
        plans.drop_plan(plan=plan)
    return redirect("voyage-plans", voyage.pk)
