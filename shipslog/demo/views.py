from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import signed_in_gm
from shipslog.demo import make_demo


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect(make_demo(gm=signed_in_gm(request), keep_prize="keep_prize" in request.POST))
