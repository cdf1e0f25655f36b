"""A ship's page, and the buttons on it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import gm_campaign
from common.refusals import Refusal
from hazards.engine.presets import PRESETS
from ships import logs, queries, services
from ships.crew_lists import crew_list
from ships.duties import ship_duties
from ships.forms.harbour import HarbourForm
from ships.forms.ships import NewShipForm
from ships.models import Ship
from ships.pictures import conditions
from ships.services.building import BARE_HULL
from ships.views.access import gm_ship


def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    form = NewShipForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(services.fit_out(campaign=campaign, **form.cleaned_data))
    presets = [
        (key, preset, preset.ship(), preset.ship().pace(preset.hands))
        for key, preset in (PRESETS | {"": BARE_HULL}).items()
    ]
    context = {"campaign": campaign, "form": form, "presets": presets}
    return render(request, "ships/new.html", context, status=422 if form.is_bound else 200)


@gm_ship
def show(request: HttpRequest, ship: Ship) -> HttpResponse:
    return _page(request, ship)


@gm_ship
@require_POST
def repair(request: HttpRequest, ship: Ship) -> HttpResponse:
    return _press(request, ship, partial(services.repair, ship=ship), f"{ship} is whole again.")


@gm_ship
@require_POST
def recover(request: HttpRequest, ship: Ship) -> HttpResponse:
    done = f"{ship} is recovered, with her damage still to repair."
    return _press(request, ship, partial(services.recover, ship=ship), done)


@gm_ship
@require_POST
def archive(request: HttpRequest, ship: Ship) -> HttpResponse:
    return _press(request, ship, partial(services.archive, ship=ship), done="")


@gm_ship
@require_POST
def bring_back(request: HttpRequest, ship: Ship) -> HttpResponse:
    services.bring_back(ship=ship)
    messages.success(request, f"{ship} is back in harbour.")
    return redirect(ship)


@gm_ship
@require_POST
def remove_component(request: HttpRequest, ship: Ship, component_id: int) -> HttpResponse:
    part = get_object_or_404(ship.components, pk=component_id)
    remove = partial(services.remove_component, ship=ship, key=part.key)
    return _press(request, ship, remove, f"{part} has been taken off her.")


@gm_ship
@require_POST
def put_ashore(request: HttpRequest, ship: Ship, officer_id: int) -> HttpResponse:
    officer = get_object_or_404(ship.officers, pk=officer_id)
    done = f"{officer} has gone ashore."
    return _press(request, ship, partial(services.put_ashore, officer=officer), done)


@gm_ship
@require_POST
def delete(request: HttpRequest, ship: Ship) -> HttpResponse:
    change = partial(services.delete_ship, ship=ship)
    fleet = reverse("campaign", args=[ship.campaign_id])
    return _press(request, ship, change, f"{ship} is deleted.", then=fleet)


@gm_ship
@require_POST
def delete_officer(request: HttpRequest, ship: Ship, officer_id: int) -> HttpResponse:
    officer = get_object_or_404(ship.officers, pk=officer_id)
    change = partial(services.delete_officer, officer=officer)
    return _press(request, ship, change, f"{officer} is deleted.")


def _press(
    request: HttpRequest, ship: Ship, change: Callable[..., None], done: str, then: str = ""
) -> HttpResponse:
    form = HarbourForm(request.POST)
    if not form.is_valid():
        return _page(request, ship, "That button was out of date.", status=422)
    try:
        change(revision=form.cleaned_data["revision"])
    except Refusal as refusal:
        return _page(request, ship, str(refusal), status=409)
    if done:
        messages.success(request, done)
    return redirect(then or ship)


def _page(request: HttpRequest, ship: Ship, refusal: str = "", status: int = 200) -> HttpResponse:
    prefetch_related_objects([ship], "components", "officers")
    sheet = queries.sheet(ship)
    context = {
        "campaign": ship.campaign,
        "ship": ship,
        "sheet": sheet,
        "refusal": refusal,
        "deletable": not logs.has_ship(ship),
        "pace": sheet.ship.pace(sheet.crew.hands),
        "driven": any(part.pace for part in sheet.ship.components),
        "components": list(zip(ship.components.all(), conditions(sheet.ship), strict=True)),
        "people": crew_list(list(ship.officers.all()), ship_duties(ship)),
        "worn": sheet.ship.damage
        or ship.armour < ship.max_armour
        or ship.seaworthiness < ship.max_seaworthiness,
    }
    return render(request, "ships/ship.html", context, status=status)
