"""The chance of reaching a place by a day."""

from collections import Counter

from hazards.engine.forecasts.tally import Tally
from hazards.engine.packs.schema import Pack
from hazards.engine.places import Landmark
from hazards.engine.rules.stakes import ends_at
from hazards.engine.stakes import Uncharted
from hazards.engine.state import State


def chance_in_time(
    pack: Pack, state: State, tally: Tally, place: Landmark | Uncharted, last_day: int
) -> float | None:
    """By the end of that day of her voyage. None unless a leg ahead of her ends at the place."""
    if tally.days and not tally.reached:  # An earlier release made this forecast.
        return None
    route = state.route
    for number in range(route.passed, len(route.legs)):
        if ends_at(pack, route.legs[number], place):
            days = tally.reached.get(number, Counter())
            return sum(runs for day, runs in days.items() if day <= last_day) / tally.runs
    return None
