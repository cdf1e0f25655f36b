"""The forms of the GM's chart that change its lanes, and the order to cruise one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from charts.queries import lanes_on
from common.refusals import Refusal
from voyages.forms.cruise import CruiseForm
from voyages.forms.lanes import LaneForm, LaneKnowledgeForm
from voyages.log.places import Gazetteer
from voyages.services import cruising, lanes
from voyages.views import chart
from voyages.views.chart import gm_map
from voyages.views.dialogs import open_form, run_dialog


@require_POST
def draw(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    form = LaneForm(map, Gazetteer(campaign_id), request.POST)
    if form.is_valid():
        try:
            lane = lanes.draw_lane(map=map, **form.lane_fields())
            return chart.back(request, map, "lanes", f"A lane now runs from {lane}.")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return chart.show(request, map, "lanes", lane=form)


@require_POST
def tell(request: HttpRequest, campaign_id: int, map_id: int, lane_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    lane, form = get_object_or_404(lanes_on(map), pk=lane_id), LaneKnowledgeForm(request.POST)
    if not form.is_valid():
        return chart.show(request, map, "lanes")
    knowledge = form.cleaned_data["knowledge"]
    lanes.tell_of_lane(lane=lane, knowledge=knowledge)
    return chart.back(request, map, "lanes", f"The lane from {lane} is {knowledge}.")


@require_POST
def remove(request: HttpRequest, campaign_id: int, map_id: int, lane_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    lanes.remove_lane(lane=(lane := get_object_or_404(lanes_on(map), pk=lane_id)))
    return chart.back(request, map, "lanes", f"The lane from {lane} has been removed.")


def cruise(request: HttpRequest, voyage_id: int) -> HttpResponse:
    def save(form: CruiseForm) -> None:
        cruising.cruise(voyage=form.voyage, revision=form.cleaned_data["revision"], **form.course())

    return run_dialog(request, open_form(request, voyage_id, CruiseForm), save)
