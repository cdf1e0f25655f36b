"""What the GM may choose for a day, now or as a plan. Each `require` raises Refusal."""

from dataclasses import replace

from common.measures import distance, worded
from common.refusals import Refusal
from hazards.engine.commands import ChosenHazard, Day
from hazards.engine.packs.schema import Hazard, Pack
from hazards.engine.state import State


def require_not_running(state: State, kind: str) -> None:
    if state.running(kind):
        raise Refusal("That one is running already, and will be faced anyway.")


def require_set_length(hazard: Hazard) -> None:
    if hazard.days is None:
        raise Refusal(f"{hazard.name} lasts until a check ends it.")


def require_later_day(state: State, day: int) -> None:
    if day <= state.day:
        raise Refusal(f"Day {day} has already begun. Choose a later one.")


def require_mile_on_route(state: State, mile: float) -> None:
    # The length is told rounded, and whatever is told as the same figure is allowed.
    length = state.route.length
    if state.route.has_destination and mile > length and distance(mile) != distance(length):
        raise Refusal(f"The whole way is only {distance(length)}.")


def require_mile_ahead(state: State, mile: float) -> None:
    if state.route.short_of(mile) <= 0:
        raise Refusal(worded("She has passed that {unit} already."))


def playable(pack: Pack, state: State, plan: Day) -> Day:
    """A plan without whatever her rules have since ceased to have."""
    hazard = plan.hazard
    if isinstance(hazard, ChosenHazard) and not (pack.hazard_rules and hazard.kind in pack.hazards):
        hazard = None
    wind = plan.wind if state.options.finds_wind else None
    is_listed = plan.encounter and any(it.name == plan.encounter for it in pack.encounters.rows)
    return replace(plan, hazard=hazard, wind=wind, encounter=plan.encounter if is_listed else None)


def with_plan(pack: Pack, state: State, day: Day, plan: Day) -> Day | None:
    """The day's orders with a plan's hazard, wind and encounter, or None where the two clash."""
    plan = playable(pack, state, plan)
    if (plan.wind and day.wind) or (plan.hazard and day.hazard):
        return None
    if plan.encounter and day.encounter:
        return None
    if isinstance(plan.hazard, ChosenHazard) and state.running(plan.hazard.kind):
        return None
    day = replace(day, encounter=plan.encounter or day.encounter)
    return replace(day, hazard=plan.hazard or day.hazard, wind=plan.wind or day.wind)
