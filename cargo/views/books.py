"""The ship's books and the price book."""

from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_object, player_link
from cargo import spreadsheet
from cargo.books import Account, read_books
from cargo.price_book import price_book
from ships.models import Ship
from voyages.access import players_voyage
from voyages.downloads import attachment, file_name, read_snapshot
from voyages.models import Voyage
from voyages.queries import latest_voyage


@require_safe
def for_gm(request: HttpRequest, ship_id: int, as_csv: bool = False) -> HttpResponseBase:
    ship = gm_object(request, Ship.objects.select_related("campaign"), ship_id)
    accounts = _read(ship, for_gm=True)
    if as_csv:
        return _csv(accounts, file_name(f"{ship.name} books", "-gm.csv"))
    context = {"ship": ship, "voyage": latest_voyage(ship), **_context(request, accounts)}
    return render(request, "cargo/books.html", context)


@require_safe
def for_players(
    request: HttpRequest, token: str, voyage_id: int, as_csv: bool = False
) -> HttpResponseBase:
    voyage = players_voyage(player_link(token), voyage_id)
    accounts = _read(voyage.ship, for_gm=False) if _keeps_purse(voyage) else []
    if as_csv:
        return _csv(accounts, file_name(f"{voyage.ship.name} books", ".csv"))
    context = {"token": token, "voyage": voyage, **_context(request, accounts)}
    return render(request, "cargo/players_books.html", context)


@require_safe
def prices(request: HttpRequest, token: str) -> HttpResponse:
    campaign = player_link(token).campaign
    context = {"token": token, "campaign_name": campaign.name, "prices": price_book(campaign.pk)}
    return render(request, "cargo/price_book.html", context)


def _keeps_purse(voyage: Voyage) -> bool:
    return voyage.last_step.state.options.keeps_purse


def _read(ship: Ship, *, for_gm: bool) -> list[Account]:
    with read_snapshot():
        ship.refresh_from_db(fields=["purse"])
        return read_books(ship, for_gm=for_gm)


def _context(request: HttpRequest, accounts: list[Account]) -> dict[str, Any]:
    """Lines are shown for one voyage at a time, by default her latest."""
    numbered = {str(number): each for number, each in enumerate(accounts, start=1)}
    latest = accounts[-1] if accounts else None
    return {
        "accounts": accounts,
        "latest": latest,
        "account": numbered.get(request.GET.get("voyage", ""), latest),
    }


def _csv(accounts: list[Account], name: str) -> HttpResponseBase:
    return attachment(BytesIO(spreadsheet.write(accounts)), name, "text/csv; charset=utf-8")
