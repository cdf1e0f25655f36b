"""Orders that take several steps on one click: what comes next, and when to stop."""

from hazards.engine.commands import Command, PortDay, Refit
from hazards.engine.play import Played
from hazards.engine.state import State


def next_step(order: Command, state: State) -> Command | None:
    """The days of a refit pass at once, so that one Undo takes them back with the order."""
    return PortDay() if isinstance(order, Refit) and state.refit_days else None


def reason_to_stop(played: Played) -> str:
    """Why Sail on should not go past this day, or ""."""
    return next(filter(None, (event.reason_to_stop() for event in played.events)), "")
