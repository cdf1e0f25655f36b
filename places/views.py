"""The GM's page of places: one for each map, with a route for each of its forms."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import gm_campaign
from common.refusals import Refusal
from places import queries, services
from places.forms import PlaceForm, RepaintForm, ShowingForm
from places.models import Place
from voyages.charts.map_chart import map_charts
from voyages.models import Map


def usual_map(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    if request.method == "POST":
        try:
            return _back(services.start_blank_chart(campaign=campaign))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if map := queries.usual_map(campaign):
        return _page(request, map)
    return render(request, "places/no_chart.html", {"campaign": campaign})


def one_map(request: HttpRequest, campaign_id: int, map_id: int, place_id: int = 0) -> HttpResponse:
    map = _gm_map(request, campaign_id, map_id)
    place = _place(map, place_id) if place_id else None
    form = PlaceForm(map, place, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            place = services.save_place(map=map, place=place, **form.place_fields())
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, f"{place} is on the chart.")
            return _back(map)
    return _page(request, map, form=form)


@require_POST
def remove_place(
    request: HttpRequest, campaign_id: int, map_id: int, place_id: int
) -> HttpResponse:
    map = _gm_map(request, campaign_id, map_id)
    place = _place(map, place_id)
    services.remove_place(place=place)
    messages.success(request, f"{place} has been removed.")
    return _back(map)


@require_POST
def show_map(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = _gm_map(request, campaign_id, map_id)
    form = ShowingForm(map, request.POST)
    if not form.is_valid():
        return _page(request, map, showing=form)
    services.show_map(map=map, **form.cleaned_data)
    messages.success(request, "Saved what the players see.")
    return _back(map)


@require_POST
def repaint_map(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = _gm_map(request, campaign_id, map_id)
    form = RepaintForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            services.repaint_map(map=map, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("image", str(refusal))
            map.refresh_from_db()
        else:
            messages.success(request, f"{map} has its new picture.")
            return _back(map)
    return _page(request, map, repaint=form)


@require_POST
def put_on_chart(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = _gm_map(request, campaign_id, map_id)
    for voyage in queries.on_no_chart(map.campaign):
        if str(voyage.pk) == request.POST.get("voyage"):
            try:
                services.put_on_chart(voyage=voyage, map=map)
            except Refusal as refusal:
                messages.error(request, str(refusal))
    return _back(map)


def _gm_map(request: HttpRequest, campaign_id: int, map_id: int) -> Map:
    maps = gm_campaign(request, campaign_id).maps.exclude(miles_per_pixel=None)
    return get_object_or_404(maps, pk=map_id)


def _place(map: Map, place_id: int) -> Place:
    """On this map, or on none and so free to be put on it."""
    return get_object_or_404(map.campaign.places.filter(Q(map=map) | Q(map=None)), pk=place_id)


def _back(map: Map) -> HttpResponse:
    return redirect("map-places", map.campaign_id, map.pk)


def _page(request: HttpRequest, map: Map, **sent: Any) -> HttpResponse:
    campaign = map.campaign
    context = {
        "campaign": campaign,
        "map": map,
        "other_maps": campaign.maps.exclude(miles_per_pixel=None).exclude(pk=map.pk),
        "charts": map_charts(map),
        "places": queries.with_knowledge(map),
        "unplaced": campaign.places.filter(map=None),
        "aboard": [voyage for voyage, _ in queries.ships_on(map)],
        "on_no_chart": queries.on_no_chart(campaign),
        "form": sent.get("form") or PlaceForm(map, None),
        "showing": sent.get("showing") or ShowingForm(map),
        "repaint": sent.get("repaint") or RepaintForm(),
    }
    status = 422 if any(form.errors for form in sent.values()) else 200
    return render(request, "places/places.html", context, status=status)
