"""The port screen. Every deal on it is a form of its own, and the reply is the whole screen."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from cargo import markets, services
from cargo.price_book import price_book
from common.refusals import Refusal, Stale
from ports.forms import PortForm
from ports.prices import MarketForm, WhichPortForm, ports_known
from ports.rows import Refused
from ports.screen import PortScreen, is_ashore
from voyages.access import gm_voyage
from voyages.queries import Situation, situation
from voyages.services.lock import MOVED_ON
from voyages.views.bridge import is_htmx, posted_number


@require_safe
def screen(request: HttpRequest, voyage_id: int) -> HttpResponse:
    now = situation(gm_voyage(request, voyage_id))
    if not is_ashore(now):
        messages.info(request, "She is not lying in port." if now.is_free else "Settle this first.")
    return _show(request, now)


@require_POST
def deal(request: HttpRequest, voyage_id: int, form_class: type[PortForm]) -> HttpResponse:
    now = situation(gm_voyage(request, voyage_id))
    try:
        if posted_number(request, "revision") != now.voyage.revision or not is_ashore(now):
            raise Stale(MOVED_ON)
        form = form_class(request.POST, situation=now)
        if not form.is_valid():
            return _show(request, now, Refused.of(form), 422)
        form.save()
    except Refusal as refusal:
        now, is_stale = situation(gm_voyage(request, voyage_id)), isinstance(refusal, Stale)
        if not is_ashore(now):
            messages.error(request, str(refusal))
        refused = Refused(str(refusal), {} if is_stale else request.POST.dict())
        return _show(request, now, refused, 409 if is_stale else 422)
    if not is_htmx(request):
        return redirect("port", voyage_id)
    return _show(request, situation(gm_voyage(request, voyage_id)))


def _show(
    request: HttpRequest, now: Situation, refused: Refused | None = None, status: int = 200
) -> HttpResponse:
    if not is_ashore(now):
        bridge = now.voyage.get_absolute_url()
        return HttpResponseClientRedirect(bridge) if is_htmx(request) else redirect(bridge)
    template = "ports/_screen.html" if is_htmx(request) else "ports/port.html"
    context = {"voyage": now.voyage, "port": PortScreen(now, refused)}
    return render(request, template, context, status=status)


def set_prices(request: HttpRequest, voyage_id: int) -> HttpResponse:
    """Those of the port in the query, or else where she lies, or else where she is bound."""
    now = situation(gm_voyage(request, voyage_id))
    voyage, chosen = now.voyage, WhichPortForm(request.GET)
    here, ports = markets.where_she_lies(voyage), ports_known(voyage)
    port = chosen.cleaned_data["port"] if chosen.is_valid() else here or ports[0]
    posted = request.POST if request.method == "POST" else None
    form = MarketForm(posted, quotes=markets.quotes(voyage, port))
    status, show = form.status, "show" in request.POST
    is_here = markets.is_at(voyage, port)
    if form.is_valid():
        try:
            services.set_market(
                voyage=voyage,
                revision=form.cleaned_data["revision"],
                port=port,
                supply=form.column("supply"),
                prices=form.column("price"),
                show=show,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 409 if isinstance(refusal, Stale) else 422
        else:
            if is_here and is_ashore(now):
                return redirect("port", voyage_id)
            shown = "The players have these prices in their price book."
            messages.success(request, shown if show else "The market is saved.")
            return redirect(request.get_full_path())
    context: dict[str, Any] = {
        "voyage": voyage,
        "form": form,
        "port": port,
        "ports": ports,
        "chooser": WhichPortForm(initial={"port": port}),
        "is_ashore": is_ashore(now),
        # An anchorage has a market, but no port screen to show it from.
        "can_show": now.state.options.cargo and is_here and not is_ashore(now),
        "prices": price_book(voyage.ship.campaign_id),
    }
    return render(request, "ports/prices.html", context, status=status)
