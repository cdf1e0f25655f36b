"""What a company adds to the bridge and to the players' page."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from hazards.engine.cargo import in_tons, tons_of
from voyages.bridge.parts import is_played, under_way
from voyages.bridge.registry import Action, Panel
from voyages.company import ShipsInCompany, company_among, has_others_in_play, hold_up, lock_group
from voyages.log.book import Logbook
from voyages.log.several import open_books
from voyages.log.types import Condition
from voyages.log.words import STATUSES
from voyages.queries import Situation

# A page draws several panels from one logbook, and reads her company once for them all.
_companies: WeakKeyDictionary[Logbook, ShipsInCompany | None] = WeakKeyDictionary()


@dataclass(frozen=True)
class Glance:
    """Another ship of the company, from the reader's own copy of her log."""

    voyage_id: int
    is_flagship: bool
    condition: Condition

    @property
    def troubles(self) -> list[str]:
        condition = self.condition
        stopped = condition.status in ("mutiny", "swamped", "wrecked")
        short = condition.provisions.short if condition.provisions else []
        return [
            *([STATUSES[condition.status]] if stopped else []),
            *(name for name, _ in condition.hazards),
            *(f"Short of {store}" for store in short if not condition.ended),
        ]

    @property
    def cargo(self) -> str:
        return in_tons(tons_of(self.condition.cargo)) if self.condition.cargo else ""


def _company(book: Logbook) -> ShipsInCompany | None:
    if not book.in_company:
        return None
    if book not in _companies:
        mates = lock_group(book.voyage_id).select_related("ship__campaign", "head")
        own = next((each for each in mates if each.pk == book.voyage_id), None)
        _companies[book] = company_among(own, mates) if own else None
    return _companies[book]


def other_books(book: Logbook) -> list[Logbook]:
    """The same reader's, of the rest of her company."""
    if (company := _company(book)) is None:
        return []
    return [*open_books(type(book), [it for it in company.ships if it.pk != book.voyage_id])]


def _glances(book: Logbook) -> dict[str, Any] | None:
    if (company := _company(book)) is None:
        return None
    books, flag = book.once(other_books), company.flagship.pk
    return {"glances": [Glance(it.voyage_id, it.voyage_id == flag, it.condition) for it in books]}


def _held_up(book: Logbook) -> dict[str, Any] | None:
    company = _company(book)
    waiting = hold_up(company) if company else None
    if waiting is None or waiting[0].pk == book.voyage_id:
        return None
    return {"awaited": waiting[0], "because": waiting[1]}


def _flagships_dawn(book: Logbook) -> dict[str, Any] | None:
    """A consort's wind is in her flagship's dice, and her people vote on it too."""
    company = _company(book)
    if company is None or company.flagship.pk == book.voyage_id or hold_up(company):
        return None
    return {"wind": wind} if (wind := type(book)(company.flagship).dawn_wind()) else None


def _has_neighbours(now: Situation) -> bool:
    if not (is_played(now) and now.pending is None):
        return False
    return now.state.company is not None or now.once(has_others_in_play)


PARTS: list[Action | Panel] = [
    Action(
        label="Take a prize",
        route="take-prize",
        sheet="Prizes and company…",
        offered=lambda now: under_way(now) and now.is_free,
        rank=40,
    ),
    *(
        Action(
            label=label, route=route, sheet="Prizes and company…", offered=_has_neighbours, rank=41
        )
        for label, route in (("Join or part", "in-company"), ("Pass across", "pass-across"))
    ),
    Panel(template="voyages/company/_held_up.html", slot="held", context=_held_up),
    Panel(
        template="voyages/players/_dawn.html", slot="players_top", rank=60, context=_flagships_dawn
    ),
    Panel(template="voyages/company/_consorts.html", slot="stakes", rank=90, context=_glances),
    Panel(template="voyages/company/_in_company.html", slot="players", rank=15, context=_glances),
]
