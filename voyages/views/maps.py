"""The forms of the GM's chart that change its places or its map."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from charts.forms import RepaintForm, ScaleForm, ShownForm, WatersForm
from charts.models import Map, Place
from common.refusals import Refusal
from voyages.forms.places import PlaceForm, ShipOnMapForm
from voyages.log.places import Gazetteer
from voyages.services import maps, places, seasons
from voyages.views import chart
from voyages.views.chart import gm_map


def place(request: HttpRequest, campaign_id: int, map_id: int, place_id: int = 0) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    place = _place(map, place_id) if place_id else None
    data = request.POST if request.method == "POST" else None
    form = PlaceForm(map, Gazetteer(campaign_id), place, data)
    if form.is_valid():
        try:
            place = places.save_place(map=map, place=place, **form.place_fields())
            return chart.back(request, map, "places", f"{place} is on the chart.")
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return chart.show(request, map, "places", status=form.status, place=form)


@require_POST
def remove_place(
    request: HttpRequest, campaign_id: int, map_id: int, place_id: int
) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    places.remove_place(place=(place := _place(map, place_id)))
    return chart.back(request, map, "places", f"{place} has been removed.")


def _place(map: Map, place_id: int) -> Place:
    """On this map, or on none and so free to be put on it."""
    return get_object_or_404(map.campaign.places.filter(Q(map=map) | Q(map=None)), pk=place_id)


@require_POST
def show(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    form = ShownForm(map := gm_map(request, campaign_id, map_id), request.POST)

    def save() -> str:
        maps.show_map(map=map, **form.cleaned_data)
        return "Saved what the players see."

    return _change(request, map, "shown", form, save)


@require_POST
def waters(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map, form = gm_map(request, campaign_id, map_id), WatersForm(request.POST)

    def save() -> str:
        seasons.set_waters(map=map, **form.cleaned_data)
        return f"{map} has {map.waters} waters."

    return _change(request, map, "waters", form, save)


@require_POST
def scale(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    form = ScaleForm(map := gm_map(request, campaign_id, map_id), request.POST)

    def save() -> str:
        maps.set_scale(map=map, miles_per_pixel=form.miles_per_pixel)
        untraced = " Under Map, trace its land, or ships will sail over it."
        return f"{map} has its scale.{'' if map.land_version_id else untraced}"

    return _change(
        request, map, "scale", form, save, then="map" if map.miles_per_pixel else "places"
    )


@require_POST
def repaint(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    if not map.image:
        raise Http404
    form = RepaintForm(request.POST, request.FILES)

    def save() -> str:
        maps.repaint_map(map=map, **form.cleaned_data)
        return f"{map} has its new picture."

    return _change(request, map, "repaint", form, save)


@require_POST
def put_ship(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    form = ShipOnMapForm(map := gm_map(request, campaign_id, map_id), request.POST)
    if form.is_valid():
        voyage = form.voyages[form.cleaned_data["ship"]]
        try:
            maps.put_on_map(voyage=voyage, map=map, spot=form.cleaned_data["spot"])
            messages.success(request, f"{voyage.ship} is on this chart.")
            return redirect(voyage)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return chart.show(request, map, "ship", ship_on_map=form)


def _change(
    request: HttpRequest,
    map: Map,
    name: str,
    form: forms.Form,
    save: Callable[[], str],
    then: str = "map",
) -> HttpResponse:
    if form.is_valid():
        try:
            return chart.back(request, map, then, save())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            map.refresh_from_db()
    return chart.show(request, map, "map", **{name: form})  # type: ignore[arg-type]


@require_POST
def remove(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    try:
        maps.remove_map(map=map)
        messages.success(request, f"{map} has been removed. Its places are kept, on no chart.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("campaign-charts", campaign_id)
