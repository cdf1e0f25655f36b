"""How the table plays a voyage. These are no part of her history, and outside undo."""

from campaigns.services import tell_players
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.lock import locked
from voyages.services.pending import update_players_digest


def set_table(
    *,
    voyage: Voyage,
    revision: int,
    pause: str,
    hide_dcs: bool,
    hide_quality: bool,
    start_date: int | None,
) -> None:
    with locked(voyage, revision) as voyage:
        voyage.pause = pause
        seen = (hide_dcs, hide_quality, start_date)
        if seen != (voyage.hide_dcs, voyage.hide_quality, voyage.start_date):
            voyage.hide_dcs, voyage.hide_quality, voyage.start_date = seen
            tell_players(campaign_id=voyage.ship.campaign_id)
            if pending := pending_step(voyage):
                update_players_digest(voyage, pending)
