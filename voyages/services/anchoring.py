"""Anchoring and the days that follow, which one Undo takes back together."""

from typing import Literal

from hazards.engine import batches, limits
from hazards.engine.commands import Anchor, AnchorDay, Work
from hazards.engine.play import Played
from hazards.engine.state import State
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.lock import locked_together
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.steps import require_nothing_pending, start_step


def lie_at_anchor(
    *,
    voyage: Voyage,
    revision: int,
    days: int,
    work: Work | Literal["winter"],
    place: str | None = None,
) -> str:
    """Gives the reason why the stay was cut short, if it was. A winter counts its own days."""
    with locked_together(voyage, revision) as held:
        voyage = held.leader
        require_nothing_pending(pending_step(voyage))
        batch = voyage.last_step.number + 1
        if work == "winter":
            stay = batches.winter(voyage.last_step.state, voyage.almanac(limits.WINTER_DAYS))
        else:
            stay = [AnchorDay(work=work)] * days
        if voyage.status != "at_anchor":
            start_step(held, voyage, Anchor(place=place or None), batch)
        for day, order in enumerate(stay, 1):
            at_dawn = voyage.last_step.state
            played = start_step(held, voyage, order, batch)
            if day < len(stay) and (reason := _reason_to_end(held, voyage, played, at_dawn)):
                return f"The stay was cut short at {day} of {len(stay)} days: {reason}."
        return ""


def _reason_to_end(held: LockedVoyages, voyage: Voyage, played: Played, at_dawn: State) -> str:
    if reason := batches.reason_to_end_stay(played, at_dawn) or held.reason_to_stop:
        return reason
    if held.is_held_up:
        return "another ship of the company needs the table"
    return "your plan has come due" if voyage.plans.filter(applied_on=voyage.day).exists() else ""
