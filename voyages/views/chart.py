"""The campaign's page for making and editing its maps."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import gm_campaign
from charts import services
from charts.forms import MapFileForm, RepaintForm, ScaleForm, ShownForm, WatersForm
from charts.frames import Frame
from charts.models import Map
from common.refusals import Refusal
from voyages.access import gm_voyage
from voyages.charts import page
from voyages.charts.signs import ships_on
from voyages.forms.lanes import LaneForm
from voyages.forms.places import PlaceForm, ShipOnMapForm
from voyages.log.gm import GmLogbook
from voyages.log.places import Gazetteer
from voyages.models import Voyage


def gm_map(request: HttpRequest, campaign_id: int, map_id: int) -> Map:
    return get_object_or_404(gm_campaign(request, campaign_id).maps, pk=map_id)


def of_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The map that was last played on. A new one is sent here."""
    campaign, do = gm_campaign(request, campaign_id), request.POST.get("do")
    upload = MapFileForm(request.POST, request.FILES) if do == "upload" else MapFileForm()
    if do == "blank":
        return redirect("campaign-map", campaign.pk, services.blank_chart(campaign=campaign).pk)
    if upload.is_valid():
        try:
            map = services.add_map(campaign=campaign, **upload.cleaned_data)
            return redirect("campaign-map", campaign.pk, map.pk)
        except Refusal as refusal:
            upload.add_error(None, str(refusal))
    played = Voyage.objects.filter(ship__campaign=campaign).order_by(*Voyage.LAST_PLAYED_FIRST)
    if usual := voyage.frame().map if (voyage := played.first()) else campaign.maps.first():
        return show(request, usual, "map" if do else "", upload=upload)
    context = {"campaign": campaign, "upload": upload}
    return render(request, "voyages/charts/no_map.html", context, status=422 if do else 200)


@require_safe
def of_map(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    return show(request, gm_map(request, campaign_id, map_id))


@require_safe
def of_voyage(request: HttpRequest, voyage_id: int) -> HttpResponse:
    """Her chart is on her bridge."""
    return redirect(gm_voyage(request, voyage_id))


def show(
    request: HttpRequest,
    map: Map,
    tool: str = "",
    *,
    status: int | None = None,
    **sent: Any,
) -> HttpResponse:
    """`sent` has the form that was refused, and `tool` names the part that it is in."""
    ships = list(ships_on(Frame.at(map, (0, 0))))
    book = GmLogbook(ships[0]) if ships else None
    places = book.places if book else Gazetteer(map.campaign_id)
    context = {
        "campaign": map.campaign,
        "map": map,
        "tool": tool or request.GET.get("tool") or _usual_tool(map, ships),
        "charts": page.of_voyage(book) if book else page.of_map(map, places),
        "voyages": ships,
        "other_maps": map.campaign.maps.exclude(pk=map.pk),
        "places": [(each, places.knowledge(each)) for each in places.on(map)],
        "unplaced": places.on(None),
        "place": sent.get("place") or PlaceForm(map, places, None),
        "lanes": [(each, places.knowledge_of_lane(each)) for each in places.lanes_on(map)],
        "lane": LaneForm(map, places),
        "shown": ShownForm(map),
        "waters": WatersForm(initial={"waters": map.waters}),
        "ship_on_map": ShipOnMapForm(map),
        "scale": ScaleForm(map),
        "repaint": RepaintForm(),
        "upload": MapFileForm(),
    }
    status = status or (422 if request.method == "POST" else 200)
    return render(request, "voyages/charts/chart.html", context | sent, status=status)


def _usual_tool(map: Map, ships: list[Voyage]) -> str:
    if not map.miles_per_pixel:
        return "map"
    on_blank = Voyage.objects.filter(
        ship__campaign=map.campaign_id, ended=False, placing__map__image=""
    )
    return "ship" if not ships and on_blank.exists() else "places"


def back(request: HttpRequest, map: Map, tool: str, said: str) -> HttpResponse:
    """To the chart that the form was on."""
    messages.success(request, said)
    return redirect(reverse("campaign-map", args=[map.campaign_id, map.pk], query={"tool": tool}))
