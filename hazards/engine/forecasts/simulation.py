"""The odds of a voyage, found by playing the rest of it many times."""

import math
from collections import Counter

from hazards.engine import limits
from hazards.engine.almanac import Almanac
from hazards.engine.dice import StreamDice
from hazards.engine.forecasts.run import Run, sail_out
from hazards.engine.forecasts.shipping import Shipping
from hazards.engine.forecasts.tally import Tally
from hazards.engine.forecasts.what_ifs import well_stored
from hazards.engine.land.coast import Coast
from hazards.engine.others import Stint
from hazards.engine.packs.schema import Pack
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import State

MOST_RUNS = 100_000
MOST_DAYS = 1_000

_OUTCOME = {"seized": "mutiny", "at_anchor": "at_sea", "in_port": "at_sea", "called_off": "at_sea"}


def forecast(
    pack: Pack,
    state: State,
    runs: int,
    seed: str,
    *,
    first: int = 0,
    most_days: int = MOST_DAYS,
    jobs: tuple[StandingJob, ...] = (),
    coast: Coast | None = None,
    almanac: Almanac | None = None,
    stints: tuple[Stint, ...] = (),
) -> Tally:
    """Plays the runs numbered from `first`.

    Each run has dice of its own, drawn from the seed and its number. So the parts of a forecast
    add up to the whole, however it is split.
    """
    tally, most_days = Tally(), min(most_days, limits.DAYS - state.day)
    sea = most_days, jobs, coast, almanac
    shipping = Shipping(stints) if stints else None
    for number in range(first, first + runs):
        own_seed = f"{seed}/{number}"
        run = sail_out(pack, state.copy(), StreamDice(own_seed), *sea, shipping)
        _count(tally, run)
        if run.went_short:
            # Play the run again with unlimited stores, to count what the whole passage needs.
            # Hunger and thirst may have ended the first one early.
            run = sail_out(pack, well_stored(state), StreamDice(own_seed), *sea)
        for leg, food, water in run.needs:
            tally.food.setdefault(leg, Counter())[math.ceil(round(food, 3))] += 1
            tally.water.setdefault(leg, Counter())[math.ceil(water)] += 1
    return tally


def _count(tally: Tally, run: Run) -> None:
    outcome = _OUTCOME.get(run.state.status, run.state.status)
    tally.runs += 1
    tally.days_sailed += run.days
    tally.outcomes[outcome] += 1
    tally.went_short += run.went_short
    tally.landfalls += run.made_landfall
    tally.strikes += run.struck
    tally.barred += run.barred and outcome == "at_sea"
    tally.hands_lost[run.hands_lost] += 1
    for leg, day in run.reached.items():
        tally.reached.setdefault(leg, Counter())[day] += 1
    for other, day in run.met.items():
        tally.met.setdefault(other, Counter())[day] += 1
    if outcome == "arrived":
        tally.days[run.days] += 1
        tally.hull[run.state.ship.hull.hp] += 1
    elif outcome != "at_sea" and run.blame:
        tally.ended_by[run.blame] += 1
    damage = 0
    for source, component, amount in run.damage:
        tally.damage_by[source] += amount
        tally.damage_to[component] += amount
        damage += amount
    tally.damage[damage] += 1
    for source, amount in run.quality_lost:
        tally.quality_by[source] += amount
