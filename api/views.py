"""The page on which a GM makes and revokes keys."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from api.forms import KeyForm
from api.models import working_keys
from api.services import make_key, revoke_key
from campaigns.access import gm_campaign, signed_in_gm
from campaigns.links import public_url
from common.refusals import Refusal


@never_cache
def keys(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, secret = gm_campaign(request, campaign_id), ""
    form = KeyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret = make_key(campaign=campaign, gm=signed_in_gm(request), **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            form = KeyForm()
    context = {
        "campaign": campaign,
        "form": form,
        "secret": secret,
        "keys": working_keys().filter(campaign=campaign).select_related("made_by"),
        "address": public_url(request, reverse("api:api-root")),
    }
    return render(request, "api/keys.html", context, status=422 if form.errors else 200)


@require_POST
def revoke(request: HttpRequest, campaign_id: int, key_id: int) -> HttpResponse:
    revoke_key(campaign=gm_campaign(request, campaign_id), key_id=key_id)
    messages.success(request, "That key no longer works.")
    return redirect("api-keys", campaign_id)
