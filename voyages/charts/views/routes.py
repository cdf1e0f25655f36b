"""A voyage's chart, and plotting her route."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.measures import distance
from common.refusals import Refusal, Stale
from hazards.engine import limits
from voyages.access import gm_voyage
from voyages.charts import contents, queries, services
from voyages.charts.draft_chart import draft_charts
from voyages.charts.plotting import Plotting, present_draft
from voyages.log.gm import GmLogbook

MOVED_ON = "The voyage had moved on, so nothing was saved. Check these legs, and save them again."


def chart(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    book, refusal = GmLogbook(voyage), None
    if request.method == "POST":
        try:
            services.show_map(voyage=voyage, shown="show" in request.POST)
            return redirect(request.path)
        except Refusal as error:
            refusal = error
    context = {
        "voyage": voyage,
        "book": book,
        "condition": book.condition,
        "base": voyage.get_absolute_url(),
        "placing": contents.placing_for(book),
        "refusal": refusal,
    }
    return render(request, "voyages/charts/chart.html", context, status=409 if refusal else 200)


def route(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    if voyage.ended or not voyage.last_step.state.options.route:
        status = 409 if request.method == "POST" else 200
        return render(request, "voyages/charts/no_route.html", {"voyage": voyage}, status=status)
    if request.method != "POST":
        return _page(request, Plotting.showing(voyage, present_draft(voyage), voyage.revision))
    plotting = Plotting.posted(voyage, request.POST)
    if request.POST.get("do") == "save":
        return _save(request, plotting)
    draft = plotting.draft
    do, _, number = request.POST.get("do", "").partition("-")
    index = next((n for n in range(len(draft.legs)) if str(n) == number), len(draft.legs))
    if do == "insert":
        draft.insert(index)
    elif do == "remove":
        del draft.legs[index : index + 1]
        draft.aim = "end"
    elif do == "port" and index < len(draft.legs):
        draft.end_at_port(index)
    elif do == "click" and (spot := plotting.form.cleaned_data.get("click")):
        draft.click(spot)
    shown = Plotting.showing(voyage, draft, plotting.revision)
    if do == "insert" and index < len(draft.legs):
        shown.legs[index].fields["to"].widget.attrs["autofocus"] = True
    return _page(request, shown)


def _save(request: HttpRequest, plotting: Plotting) -> HttpResponse:
    voyage, draft = plotting.voyage, plotting.draft
    if not plotting.is_whole():
        return _page(request, plotting, status=422)
    try:
        services.plot_route(
            voyage=voyage,
            revision=plotting.revision,
            legs=draft.plotted(),
            placing=draft.placing,
            ports=draft.harbours(),
        )
    except Refusal as refusal:
        stale = isinstance(refusal, Stale)
        again = Plotting.showing(voyage, draft, voyage.revision)
        return _page(request, again, MOVED_ON if stale else str(refusal), 409 if stale else 422)
    for leg in draft.legs:
        if gap := draft.miles_from_port(leg):
            far = f"The leg to {leg.to} ends {distance(gap)} from where {leg.to} is marked."
            messages.warning(request, far)
    return redirect(voyage)


def _page(
    request: HttpRequest, plotting: Plotting, refusal: str = "", status: int = 200
) -> HttpResponse:
    voyage, draft = plotting.voyage, plotting.draft
    saved = plotting.is_saved
    context = {
        "voyage": voyage,
        "campaign": voyage.ship.campaign,
        "form": plotting.form,
        "legs": plotting.legs,
        "draft": draft,
        "map": draft.map,
        "route": draft.whole_route(),
        "rows": plotting.rows,
        "saved": saved,
        "charts": draft_charts(GmLogbook(voyage), draft, saved),
        "refusal": refusal,
        "most_legs": limits.LEGS,
        "port_names": queries.port_names(voyage.ship.campaign),
    }
    return render(request, "voyages/charts/route.html", context, status=status)
