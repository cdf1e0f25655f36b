"""Sailing day after day, until something needs the table."""

from hazards.engine.commands import Day
from hazards.engine.stretches import reason_to_stop
from voyages import limits
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.lock import locked
from voyages.services.steps import require_nothing_pending, start_step


def sail_on(*, voyage: Voyage, revision: int, days: int | None = None) -> str:
    """Gives the reason for stopping, or "" where the bridge itself makes that plain."""
    with locked(voyage, revision) as voyage:
        require_nothing_pending(pending_step(voyage))
        stretch, still_days = voyage.last_step.number + 1, 0
        for _ in range(min(days or limits.STRETCH_DAYS, limits.STRETCH_DAYS)):
            sailed = voyage.last_step.sailed
            played = start_step(voyage, Day(), stretch)
            if played.call or played.state.status != "at_sea":
                return ""
            if voyage.plans.filter(applied_on=voyage.day).exists():
                return f"Stopped on day {voyage.day} for your plan."
            if reason := reason_to_stop(played):
                return f"Stopped on day {voyage.day}: {reason}."
            still_days = still_days + 1 if played.state.route.sailed == sailed else 0
            if still_days == limits.STILL_DAYS:
                return f"Stopped after {still_days} days with no way made."
        return "" if days else f"Stopped after {limits.STRETCH_DAYS} days."
