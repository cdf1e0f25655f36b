"""The old shapes of what `common/old_names.toml` cannot simply point to under a new name."""

from collections.abc import Collection

from hazards.engine.events import KINDS, Event, Secret, kinds_where
from hazards.engine.events.base import PublicEvent
from voyages.log.book import Logbook
from voyages.models import PendingStep, Voyage
from voyages.services.pending import update_what_players_see

SECRET_EVENTS = tuple(event.kind for event in kinds_where(lambda it: issubclass(it, Secret)))
PUBLIC_FIGURES = {
    kind: list(event.visibility)
    for kind, event in KINDS.items()
    if issubclass(event, PublicEvent) and kind != "mood"
}


def marks(book: Logbook, kinds: Collection[str], first: int = 0) -> list[tuple[int, Event]]:
    wanted = kinds_where(lambda event: event.kind in kinds and not issubclass(event, Secret))
    return book.events_of(wanted, first)


def drop_warning(call: object) -> str:
    """Redo now brings back a day that was dropped, so there is nothing to warn of."""
    return ""


def show_players(voyage: Voyage, pending: PendingStep) -> None:
    update_what_players_see(voyage)
    pending.refresh_from_db(fields=["shown", "ticket"])
