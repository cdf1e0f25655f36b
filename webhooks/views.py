from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import gm_campaign
from common.refusals import Refusal
from webhooks import queries
from webhooks.forms import AddressForm
from webhooks.services import setup


# This also stops the form from being kept across a sign-in.
@sensitive_post_parameters("address")
@sensitive_variables()
def page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        setup.connect(campaign=campaign, address=form.cleaned_data["address"])
        messages.success(request, "The address is saved. Send a test message to try it.")
        return redirect("discord", campaign.pk)
    context = {"campaign": campaign, "form": form, "outbox": queries.outbox(campaign)}
    return render(request, "webhooks/discord.html", context, status=422 if form.errors else 200)


@require_safe
def outbox(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    if not (found := queries.outbox(campaign)):
        return HttpResponseClientRefresh()
    return render(request, "webhooks/_outbox.html", {"campaign": campaign, "outbox": found})


@require_POST
def choose_days(request: HttpRequest, campaign_id: int) -> HttpResponse:
    posted = "days" in request.POST
    said = "Notable days will be posted from now on." if posted else "Only recaps will be posted."
    return _do(request, campaign_id, setup.choose_days, said, posted=posted)


@require_POST
def send_test(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _do(request, campaign_id, setup.send_test)


@require_POST
def try_again(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _do(request, campaign_id, setup.try_again)


@require_POST
def send_earlier_recap(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    return _do(request, campaign_id, setup.send_earlier_recap, post_id=post_id)


@require_POST
def dismiss(request: HttpRequest, campaign_id: int, post_id: int) -> HttpResponse:
    return _do(request, campaign_id, setup.dismiss, post_id=post_id)


@require_POST
def disconnect(request: HttpRequest, campaign_id: int) -> HttpResponse:
    said = "The address is forgotten. What was posted stays in Discord."
    return _do(request, campaign_id, setup.disconnect, said)


def _do(
    request: HttpRequest,
    campaign_id: int,
    service: Callable[..., None],
    said: str = "",
    **arguments: Any,
) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    try:
        service(campaign=campaign, **arguments)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, said)
    return redirect("discord", campaign.pk)
