from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render

from campaigns.access import gm_campaign
from hazards.engine.faults import Refusal
from voyages.access import gm_voyage
from voyages.story import queries, services


def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    context = {"campaign": campaign, "fleet": queries.fleet(campaign)}
    return render(request, "voyages/story/campaign.html", context)


def archive(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    context = {
        "campaign": campaign,
        "ships": queries.archived_ships(campaign),
        "voyages": queries.archived_voyages(campaign),
    }
    return render(request, "voyages/story/archive.html", context)


def archive_voyage(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    try:
        services.archive(voyage=voyage)
    except Refusal as refusal:
        context = {"voyage": voyage, "refusal": refusal}
        return render(request, "voyages/story/not_archived.html", context, status=409)
    messages.success(request, f"The voyage from {voyage} is in the archive.")
    return redirect("campaign-archive", voyage.ship.campaign_id)


def bring_back_voyage(request: HttpRequest, voyage_id: int) -> HttpResponse:
    voyage = gm_voyage(request, voyage_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    services.bring_back(voyage=voyage)
    messages.success(request, f"The voyage from {voyage} is back in the log of {voyage.ship}.")
    return redirect("campaign", voyage.ship.campaign_id)
