"""Orders that take several steps on one click: what comes next, and when to stop."""

from common.refusals import Refusal
from hazards.engine.almanac import Almanac
from hazards.engine.commands import AnchorDay, Command, Day, PortDay, Refit, Wintering
from hazards.engine.events import all_of
from hazards.engine.events.stakes import StakeEvent
from hazards.engine.in_company import trouble
from hazards.engine.play import Played
from hazards.engine.rules.seasons import days_to_spring
from hazards.engine.rules.stores import daily_ration
from hazards.engine.state import State, Wind


def next_step(order: Command, state: State) -> Command | None:
    """The days of a refit pass at once, so that one Undo takes them back with the order."""
    return PortDay() if isinstance(order, Refit) and state.refit_days else None


def reason_to_stop(played: Played, before: State | None = None) -> str:
    """Why Sail on should not go past this day, or "". `before` is how she stood at its dawn."""
    told = next(filter(None, (event.reason_to_stop() for event in played.events)), "")
    if told or before is None:
        return told
    was, ship = before.ship, played.state.ship
    return _fell_through("hull", was.hull.hp, ship.hull.hp, ship.hull.max_hp) or _fell_through(
        "seaworthiness", was.seaworthiness, ship.seaworthiness, ship.max_seaworthiness
    )


def what_is_at_stake(played: Played) -> str:
    """Why the GM should have the word before any further day of a stay, or ""."""
    reasons = (event.reason_to_stop() for event in all_of(StakeEvent, played.events))
    return next(filter(None, reasons), "")


def _fell_through(figure: str, before: int, after: int, whole: int) -> str:
    for parts, share in ((4, "a quarter"), (2, "half")):
        if after * parts < whole <= before * parts:
            return f"her {figure} has fallen below {share}"
    return ""


def needs_the_skipper(state: State, wind: Wind | None, order: Command) -> bool:
    """Whether she would carry full sail into a wind at dawn that is stronger than she is."""
    if wind is None or state.options.sailing != "wind":
        return False
    return isinstance(order, Day) and not order.reef and wind.strength > state.ship.seaworthiness


def reason_to_end_stay(played: Played, at_dawn: State) -> str:
    """Why another day at anchor cannot follow this one with nobody asked, or "".

    A stay that was ordered in spite of hunger goes on. Thirst kills, so it always ends one.
    """
    state = played.state
    if played.call:
        return "there is a roll for the table"
    if state.status != "at_anchor":
        return f"she {trouble(state) or 'is no longer at anchor'}"
    if reason := what_is_at_stake(played):
        return reason
    was_hungry = at_dawn.hold.food < daily_ration(at_dawn)
    stores = ["food"] * (not was_hungry) + ["water"] if state.options.stores else []
    short = [store for store in stores if getattr(state.hold, store) < daily_ration(state)]
    return f"the {' and '.join(short)} will not last another day" if short else ""


def winter(state: State, almanac: Almanac) -> list[AnchorDay]:
    """The days that would see her through to spring, or Refusal."""
    if not state.options.seasons:
        raise Refusal("She can winter only on a voyage with seasons.")
    if not (days := days_to_spring(almanac, state.day)):
        raise Refusal("She can lie up for the winter only in autumn or winter.")
    return [
        AnchorDay(clime=almanac.on(state.day + day), wintering=Wintering(day, days))
        for day in range(1, days + 1)
    ]
