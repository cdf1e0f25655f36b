"""A voyage's five tabs, and the pages under each."""

from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse

from ships.models import Ship
from voyages.models import Voyage
from voyages.queries import latest_voyage

register = template.Library()

# The log is the bridge's own address with a query, so "log" is no route.
PAGES = {
    "Log": {"log": "Day by day", "voyage-export": "Export"},
    "Plans": {"voyage-plans": "Plans", "voyage-forecast": "Forecast", "voyage-rules": "Rules"},
}


@register.inclusion_tag("_tabs.html", takes_context=True)
def voyage_tabs(context: RequestContext, voyage: Voyage) -> dict[str, Any]:
    return _tabs(voyage, voyage.ship, _tab_of(_page(context)))


@register.inclusion_tag("_tabs.html")
def ship_tabs(ship: Ship) -> dict[str, Any]:
    """On her own pages, once she has a voyage to go back to."""
    voyage = latest_voyage(ship)
    return _tabs(voyage, ship, "Ship") if voyage else {}


@register.inclusion_tag("_tabs.html", takes_context=True)
def voyage_subtabs(context: RequestContext, voyage: Voyage) -> dict[str, Any]:
    tab = _tab_of(here := _page(context))
    tabs = [
        (label, _address(page, voyage), "page" * (page == here))
        for page, label in PAGES.get(tab, {}).items()
    ]
    return {"name": tab, "tabs": tabs, "inner": True}


def _tabs(voyage: Voyage, ship: Ship, current: str) -> dict[str, Any]:
    addresses = {
        "Bridge": (bridge := voyage.get_absolute_url()),
        "Log": bridge + "?show=all",
        "Ship": ship.get_absolute_url(),
        "Plans": reverse("voyage-plans", args=[voyage.pk]),
        "Campaign": reverse("campaign", args=[ship.campaign_id]),
    }
    tabs = [(tab, href, "true" * (tab == current)) for tab, href in addresses.items()]
    return {"name": "This voyage", "tabs": tabs}


def _page(context: RequestContext) -> str:
    """A page that has several routes says which it is, as `page_route`."""
    assert context.request.resolver_match
    route: str = context.get("page_route") or context.request.resolver_match.view_name
    return "log" if context.get("whole_log") else route


def _tab_of(page: str) -> str:
    return next((tab for tab, pages in PAGES.items() if page in pages), "Bridge")


def _address(page: str, voyage: Voyage) -> str:
    if page == "log":
        return voyage.get_absolute_url() + "?show=all"
    return reverse(page, args=[voyage.pk])
