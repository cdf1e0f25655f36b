from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from cargo.forms.deals import DealForm
from cargo.forms.shares import ShareOutForm
from voyages.access import gm_voyage
from voyages.queries import situation


@require_POST
def reckon(
    request: HttpRequest, voyage_id: int, form_class: type[DealForm | ShareOutForm]
) -> HttpResponse:
    """What a form would do as it is filled in so far. Nothing is written."""
    form = form_class(request.POST, situation=situation(gm_voyage(request, voyage_id)))
    form.is_valid()
    return render(request, form.reckoning, {"form": form, "live": True})
