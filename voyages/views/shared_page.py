"""What is the same on the players' page for everybody who holds one link. It is drawn once.

Nothing in it may grow with the length of the log or the number of voyages.
"""

import re
import threading
from dataclasses import dataclass, replace
from typing import Any, cast
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.models import PlayerLink
from charts import background
from hazards.engine.events.chase import WithOther
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.hazards import FightLogged
from hazards.engine.events.others import SailSighted
from ships.models import Officer
from voyages import queries, unchanged
from voyages.access import followed_voyage, players_voyage, players_voyages
from voyages.charts import contents
from voyages.charts.drawing import Chart
from voyages.charts.framing import framed
from voyages.company import company_of
from voyages.log.entries import Entry
from voyages.log.fleet import fleet, ships_to_choose
from voyages.log.players import PlayersLogbook
from voyages.log.window import Wanted, Window, window
from voyages.models import Voyage

CACHE_SECONDS = 60
# Low enough to leave the first screen room for the newest day.
PHONE = replace(
    background.FILLING,
    width=360,
    height=270,
    margin=36,
    lettering=13,
    longest_name=20,
    most_marks=12,
    rose=0.45,
    signs=0.9,
)
# Even compressed, it is a twentieth of what a phone is sent.
_INDENTATION = re.compile(r"(?<=>\n)\s+(?=<)")

# By campaign, while any of its pages is being drawn.
_drawing: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class Shared:
    title: str
    campaign: str
    # An officer's link, whose page has more between these parts.
    personal: bool
    heading: str
    top: str
    chart: str
    news: str
    rest: str


def cached(token: str, changes: int, voyage_id: int | None, wanted: Wanted) -> Shared | None:
    return cast(Shared | None, cache.get(_key(token, changes, voyage_id, wanted)))


def drawn(
    link: PlayerLink, officer: Officer | None, voyage_id: int | None, wanted: Wanted
) -> Shared:
    key = _key(link.token, link.campaign.player_changes, voyage_id, wanted)
    if (shared := cache.get(key)) is None:
        with _drawing.setdefault(link.campaign_id, threading.Lock()):
            shared = cache.get_or_set(
                key, lambda: _draw(link, officer, voyage_id, wanted), CACHE_SECONDS
            )
    return cast(Shared, shared)


def _key(token: str, changes: int, voyage_id: int | None, wanted: Wanted) -> str:
    return f"players/{token}/{changes}/{voyage_id}/{wanted.show}/{wanted.since}"


def _draw(
    link: PlayerLink, officer: Officer | None, voyage_id: int | None, wanted: Wanted
) -> Shared:
    campaign, pinned = link.campaign, voyage_id is not None
    voyage = (
        followed_voyage(link, officer) if voyage_id is None else players_voyage(link, voyage_id)
    )
    context: dict[str, Any] = {
        "token": link.token,
        "seen": campaign.player_changes,
        "here": reverse("players-campaign", args=[link.token]),
        "pinned": pinned,
        "personal": link.personal,
    }
    if voyage:
        base = reverse("players-voyage", args=[link.token, voyage.pk])
        context |= _of_voyage(voyage, wanted, base, base if pinned else context["here"])
        context["choices"] = ships_to_choose(players_voyages(link))
    else:
        context["fleet"] = fleet(campaign)

    def part(name: str) -> str:
        html = render_to_string(f"voyages/players/_{name}.html", context)
        return unchanged.with_digests(_INDENTATION.sub("", html), secret=link.token)

    title = context["book"].masthead.ship if voyage else campaign.name
    parts = map(part, ("heading", "top", "chart", "news", "rest"))
    return Shared(title, campaign.name, link.personal, *parts)


def as_it_stands(voyage: Voyage) -> dict[str, Any]:
    """With as much of a waiting step as players may see."""
    book, pending = PlayersLogbook(voyage), queries.pending_step(voyage)
    under_way = book.under_way(pending) if pending else None
    condition = under_way.condition if under_way else book.condition
    begun = under_way.so_far if under_way and under_way.so_far.day > voyage.day else None
    return {
        "book": book,
        "condition": condition,
        "call": under_way.call if under_way else None,
        "so_far": Entry(begun, book.masthead.ship) if begun else None,
    }


def _of_voyage(voyage: Voyage, wanted: Wanted, base: str, here: str) -> dict[str, Any]:
    now = as_it_stands(voyage)
    book, so_far = now["book"], now["so_far"]
    log = window(book, wanted, slides=False, without=so_far.log.day if so_far else None)
    shown = contents.for_phones(book, now["condition"])
    chart = Chart(shown, PHONE, base, framed(shown, PHONE), log_page=here)
    return now | {
        "base": base,
        "here": here,
        "log": log,
        "latest": so_far or _entry_of(voyage.day, log) or newest_entry(book),
        "flagships_day": _flagships_meeting(voyage),
        "charts": [chart.svg()],
    }


def _flagships_meeting(voyage: Voyage) -> Entry | None:
    """Only a flagship logs a sail, a chase or a fight, though her consorts see it all."""
    company = company_of(voyage) if voyage.last_step.state.is_consort else None
    if company is None or company.flagship.archived_at:
        return None
    entry = newest_entry(PlayersLogbook(company.flagship))
    met = SailSighted | WithOther | FightLogged | PrizeTaken
    return entry if any(isinstance(event, met) for event in entry.log.events) else None


def newest_entry(book: PlayersLogbook) -> Entry:
    return Entry(book.days(book.today, book.today)[0], book.masthead.ship)


def _entry_of(day: int, log: Window) -> Entry | None:
    return next((fold.last for fold in log.folds if fold.last.log.day == day), None)
