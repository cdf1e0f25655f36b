"""The table's screen: what a television shows to the whole room."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import player_changes, player_link
from campaigns.links import public_url
from charts.background import FILLING
from hazards.engine.records import CALLED, Roll
from voyages.access import followed_voyage
from voyages.charts import contents
from voyages.charts.drawing import Chart
from voyages.charts.framing import framed
from voyages.models import Voyage
from voyages.views.bridge import is_htmx
from voyages.views.shared_page import as_it_stands, newest_entry

# Fewer points than the bridge's chart has, so that its lettering is read across a room.
SIZE = replace(FILLING, width=720, height=540, most_marks=14, rose=0.8)
# Above a check or a chase.
LOW = replace(SIZE, height=400, rose=0.6)


@require_safe
def follow(request: HttpRequest, token: str) -> HttpResponse:
    if (seen := request.GET.get("seen", "")).isdecimal() and seen == str(player_changes(token)):
        return HttpResponse(status=204)
    link = player_link(token)
    if link.personal:
        # It would show the room the QR code of one player's own link.
        raise Http404
    context = {
        "token": token,
        "campaign_name": link.campaign.name,
        "here": request.path,
        "seen": link.campaign.player_changes,
        "url": public_url(request, link.get_absolute_url()),
    }
    if voyage := followed_voyage(link):
        context |= _of_voyage(voyage, reverse("players-voyage", args=[token, voyage.pk]))
    return render(
        request, f"voyages/screen/{'_live' if is_htmx(request) else 'page'}.html", context
    )


def _of_voyage(voyage: Voyage, base: str) -> dict[str, Any]:
    now = as_it_stands(voyage)
    book = now["book"]
    entry = now["so_far"] or newest_entry(book)
    shown = contents.recent(book, now["condition"])
    size = LOW if now["call"] or now["condition"].meeting else SIZE
    return now | {
        "entry": entry,
        "last_check": [] if now["call"] else _last_check(entry.log.rolls),
        "charts": [Chart(shown, size, base, framed(shown, size)).svg()],
    }


def _last_check(rolls: list[Roll]) -> list[Roll]:
    """The last die ends a check at once, and the room must still see how they all fell."""
    rows = [roll for roll in rolls if roll.hazard or roll.post == CALLED]
    check = rows[-1].key.rpartition(".")[0] if rows else ""
    return [row for row in rows if row.key.startswith(f"{check}.")]
