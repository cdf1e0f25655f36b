"""Giving her a course on the chart."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from charts.fields import pointed_at
from common.measures import distance
from common.refusals import Refusal, Stale
from hazards.engine.commands import Steer
from hazards.engine.route import degrees
from voyages.access import gm_voyage
from voyages.charts.bridge import to_steer_by
from voyages.charts.plotting import Plotting
from voyages.log.gm import GmLogbook
from voyages.services import steering
from voyages.views.bridge import is_htmx

MOVED_ON = "The voyage had moved on, so nothing was saved. Check these legs, and save them again."


def course(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    if voyage.ended:
        return redirect(voyage)
    if request.method != "POST":
        plotting = Plotting.of(voyage, "before-0" if "legs" in request.GET else "new")
        if spot := pointed_at(request.GET):
            plotting.draft.click(spot)
            plotting = Plotting.showing(voyage, plotting.draft, voyage.revision)
        return _show(request, plotting)
    plotting = Plotting.posted(voyage, request.POST)
    draft, (do, _, number) = plotting.draft, request.POST.get("do", "save").partition("-")
    if do == "save":
        return _save(request, plotting)
    index = next((n for n in range(len(draft.legs)) if str(n) == number), len(draft.legs))
    if do == "insert":
        draft.insert(index)
    elif do == "remove":
        del draft.legs[index : index + 1]
        draft.aim = "end"
    elif do == "goal" and index < len(draft.legs):
        if goal := draft.goal_named(draft.legs[index].to):
            draft.legs[index].end_at(goal)
    elif do == "click" and (spot := plotting.form.cleaned_data.get("click")):
        draft.click(spot)
    shown = Plotting.showing(voyage, draft, plotting.revision)
    if do == "insert" and index < len(draft.legs):
        shown.legs[index].fields["to"].widget.attrs["autofocus"] = True
    return _show(request, shown)


def _save(request: HttpRequest, plotting: Plotting) -> HttpResponse:
    voyage, draft = plotting.voyage, plotting.draft
    point = plotting.form.cleaned_data.get("compass")
    if not (point or plotting.is_whole()):
        return _show(request, plotting, status=422)
    try:
        if point or not draft.is_saved:
            order = Steer(heading=degrees(point)) if point else draft.order()
            steering.steer(voyage=voyage, revision=plotting.revision, order=order)
    except Refusal as refusal:
        stale = isinstance(refusal, Stale)
        again = Plotting.showing(voyage, draft, voyage.revision)
        return _show(request, again, MOVED_ON if stale else str(refusal), 409 if stale else 422)
    for leg in () if point else draft.legs:
        if gap := draft.miles_from_goal(leg):
            messages.warning(request, f"The leg to {leg.to} ends {distance(gap)} from {leg.to}.")
    return redirect(voyage)


def _show(
    request: HttpRequest, course: Plotting, refusal: str = "", status: int = 200
) -> HttpResponse:
    voyage = course.voyage
    charts = [to_steer_by(GmLogbook(voyage), course.draft)]
    context = {"voyage": voyage, "course": course, "charts": charts, "refusal": refusal}
    name = "_redrawn" if is_htmx(request) else "steer"
    return render(request, f"voyages/charts/{name}.html", context, status=status)
