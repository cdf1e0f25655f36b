"""A campaign's maps and ports."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import gm_campaign
from common.refusals import Refusal
from voyages.charts import queries, services
from voyages.charts.forms import PortForm, PortNameForm, ScaleForm, UploadForm
from voyages.charts.map_chart import map_charts
from voyages.models import Map


def gm_map(request: HttpRequest, campaign_id: int, map_id: int) -> Map:
    return get_object_or_404(gm_campaign(request, campaign_id).maps, pk=map_id)


def charts(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    do = request.POST.get("do")
    upload = UploadForm(request.POST, request.FILES) if do == "upload" else UploadForm()
    port = PortNameForm(request.POST if do == "port" else None, auto_id="port-%s")
    try:
        if upload.is_valid():
            map = services.add_map(campaign=campaign, **upload.cleaned_data)
            return redirect("campaign-map", campaign.pk, map.pk)
        if do == "blank":
            map = services.add_blank_chart(campaign=campaign)
            return redirect("campaign-map", campaign.pk, map.pk)
        if port.is_valid():
            services.keep_port(campaign=campaign, **port.cleaned_data)
            return redirect(request.path)
    except Refusal as refusal:
        if do == "blank":
            messages.error(request, str(refusal))
            return redirect(request.path)
        (upload if upload.is_bound else port).add_error(None, str(refusal))
    if "forget" in request.POST:
        services.forget_port(campaign=campaign, name=request.POST["forget"])
        return redirect(request.path)
    context = {
        "campaign": campaign,
        "maps": campaign.maps.all(),
        "has_blank": campaign.maps.filter(image="").exists(),
        "ports": queries.kept_ports(campaign),
        "upload": upload,
        "port": port,
    }
    return render(request, "voyages/charts/charts.html", context, status=422 if do else 200)


def one_map(request: HttpRequest, campaign_id: int, map_id: int) -> HttpResponse:
    map = gm_map(request, campaign_id, map_id)
    campaign, do = map.campaign, request.POST.get("do")
    scale = ScaleForm(map, request.POST if do == "scale" else None)
    port = PortForm(map, request.POST if do == "port" else None)
    if scale.is_valid():
        services.set_scale(map=map, miles_per_pixel=scale.miles_per_pixel)
        return redirect(request.path)
    if port.is_valid():
        try:
            services.keep_port(campaign=campaign, map=map, **port.cleaned_data)
            return redirect(request.path)
        except Refusal as refusal:
            port.add_error(None, str(refusal))
    if "forget" in request.POST:
        services.forget_port(campaign=campaign, name=request.POST["forget"], map=map)
        return redirect(request.path)
    if do == "remove":
        services.remove_map(map=map)
        messages.success(request, f"{map} has been removed. Its ports are still kept by name.")
        return redirect("campaign-charts", campaign.pk)
    ports = sorted(map.ports.all(), key=lambda each: each.name.casefold())
    context = {
        "campaign": campaign,
        "map": map,
        "scale": scale,
        "port": port,
        "ports": ports,
        "charts": map_charts(map),
        "measuring": do == "scale" or "scale" in request.GET or not map.miles_per_pixel,
        "port_names": queries.port_names(campaign),
        "under_way": queries.voyages_to_plot(campaign),
    }
    return render(request, "voyages/charts/map.html", context, status=422 if do else 200)
