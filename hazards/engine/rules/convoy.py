"""The run of a company, which is that of its slowest ship."""

from collections.abc import Iterable
from typing import NamedTuple

from hazards.engine.packs.schema import Pack
from hazards.engine.rules.cargo import is_overladen
from hazards.engine.rules.runs import days_run, is_short_handed
from hazards.engine.state import Outcome, Sailer, State, Wind


class CompanyRun(NamedTuple):
    miles: float
    rowed: bool
    slowed: bool


def sailer(pack: Pack, state: State) -> Sailer:
    ship, hands = state.ship, state.crew.hands
    slowed = is_short_handed(pack, state) or is_overladen(state)
    return Sailer(*ship.best("sails", hands), ship.best("oars", hands)[0], slowed)


def sailers(pack: Pack, state: State) -> tuple[Sailer, ...]:
    """Herself as she stands, and then her consorts."""
    return (sailer(pack, state), *(state.company.consorts if state.company else ()))


def best_pace(ship: Sailer) -> float:
    return max(ship.sails, ship.oars) / (2 if ship.slowed else 1)


def least_run(
    pack: Pack,
    state: State,
    ships: Iterable[Sailer],
    wind: Wind | None,
    knots: int,
    result: Outcome,
    *,
    reefed: bool,
    slowed: bool = False,
) -> CompanyRun:
    """`slowed` is by the flagship's hazards. A ship that is slowed already is halved only once."""

    def run_of(ship: Sailer) -> CompanyRun:
        miles, rowed = days_run(pack, state, wind, knots, result, reefed=reefed, sailer=ship)
        halved = slowed or ship.slowed
        return CompanyRun(miles / 2 if halved else miles, rowed, halved)

    return min(map(run_of, ships), key=lambda run: run.miles)
