"""Sailing day after day under standing orders, until something needs the table."""

from dataclasses import replace

from hazards.engine.batches import needs_the_skipper, reason_to_stop
from hazards.engine.commands import Anchor, Day
from hazards.engine.rules import weather
from hazards.engine.rules.skipper import has_standing_orders, standing_order
from voyages import limits
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.briefing import land_is_in_sight
from voyages.services.lock import locked_together
from voyages.services.steps import require_nothing_pending, start_step


def sail_on(*, voyage: Voyage, revision: int, days: int | None = None) -> str:
    """Gives the reason for stopping, or "" where the bridge itself makes that plain."""
    with locked_together(voyage, revision) as held:
        voyage = held.leader
        require_nothing_pending(pending_step(voyage))
        batch, still_days = voyage.last_step.number + 1, 0
        for sailed_days in range(min(days or limits.BATCH_DAYS, limits.BATCH_DAYS)):
            pack, before = voyage.last_step.pack, voyage.last_step.state
            wind = weather.at_dawn(pack, voyage.at_dawn(before), voyage.dice(voyage.day + 1))
            near = has_standing_orders(before.options) and bool(land_is_in_sight(voyage))
            order = standing_order(pack, before, wind, near)
            # The GM saw the first day's wind before giving the order.
            if sailed_days and needs_the_skipper(before, wind, order):
                return f"Stopped after day {voyage.day}: the wind at dawn is stronger than she is."
            if isinstance(order, Anchor):
                order = standing_order(
                    pack, start_step(held, voyage, order, batch).state, wind, near
                )
            if isinstance(order, Day):
                order = replace(order, sailing_on=True)
            played = start_step(held, voyage, order, batch)
            if played.call or played.state.status not in ("at_sea", "at_anchor"):
                return ""
            if held.is_held_up:
                return ""
            if voyage.plans.filter(applied_on=voyage.day).exists():
                return f"Stopped on day {voyage.day} for your plan."
            if isinstance(order, Day) and played.state.anchorage:
                return f"Stopped on day {voyage.day}: she has come to anchor."
            if reason := reason_to_stop(played, before) or held.reason_to_stop:
                return f"Stopped on day {voyage.day}: {reason}."
            if isinstance(order, Day):
                still_days = (
                    still_days + 1 if played.state.route.sailed == before.route.sailed else 0
                )
            if still_days == limits.STILL_DAYS:
                return f"Stopped after {still_days} days with no way made."
        return "" if days else f"Stopped after {limits.BATCH_DAYS} days."
