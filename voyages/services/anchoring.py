"""Anchoring and the days that follow, which one Undo takes back together."""

from hazards.engine import stretches
from hazards.engine.commands import Anchor, AnchorDay, Work
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services import together
from voyages.services.lock import locked
from voyages.services.steps import require_nothing_pending, start_step


def lie_at_anchor(
    *, voyage: Voyage, revision: int, days: int, work: Work, place: str | None = None
) -> None:
    """The days end early at a roll for the table, a mutiny, or the end of her food or water."""
    with locked(voyage, revision) as voyage:
        voyage = together.conduct.leader(voyage)
        require_nothing_pending(pending_step(voyage))
        stretch = voyage.last_step.number + 1
        if voyage.status != "at_anchor":
            start_step(voyage, Anchor(place=place or None), stretch)
        for _ in range(days):
            if not stretches.may_lie_on(start_step(voyage, AnchorDay(work=work), stretch)):
                return
            if together.conduct.is_held_up(voyage) or together.conduct.reason_to_stop(voyage):
                return
