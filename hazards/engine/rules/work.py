"""The work that a port suggests: freight or a passenger for another port, by a day."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from hazards.engine import limits
from hazards.engine.cargo import TON_PLACES, stored_key
from hazards.engine.dice import Dice, SeededDice
from hazards.engine.packs.schema import Pack
from hazards.engine.route import Leg, Route, Spot
from hazards.engine.rules import outlook
from hazards.engine.sheet import Room
from hazards.engine.ship import Hold
from hazards.engine.state import State

# The pack's rates are for so many miles.
RATED_MILES = 100
_ANY = 2**30


@dataclass(frozen=True, slots=True)
class Harbour:
    """Another port, in miles east and north of her."""

    name: str
    spot: Spot


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    number: int
    to: Harbour
    miles: float
    days: int
    pay: float
    # With none, it is for a passenger.
    goods: str = ""
    tons: float = 0


def offers(
    pack: Pack,
    state: State,
    room: Room,
    seed: str,
    harbours: Sequence[Harbour],
    way_to: Callable[[Harbour], float | None],
) -> Iterator[Offer]:
    """One `seed` always gives the same dice. `way_to` gives None if there is no way by water."""
    rules, dice = pack.work, SeededDice(seed)
    near = sorted(harbours, key=lambda it: (math.hypot(*it.spot), it.name))[: rules.ports]
    # Each port has a die of its own, so that a new one on the chart does not reshuffle the rest.
    near.sort(key=lambda it: dice.throw(0, f"work.port.{it.name}", 1, _ANY))
    ways: list[tuple[Harbour, float]] = []
    for harbour in near:
        if len(ways) < rules.offers and (miles := way_to(harbour)):
            ways.append((harbour, miles))
    has_freight = state.options.cargo and room.cargo_tons > 0 and bool(pack.cargo.goods)
    for number in range(1, rules.offers + 1) if ways and (has_freight or room.berths) else ():
        to, miles = ways[(number - 1) % len(ways)]
        key = f"work.{number}"
        if not (run := _usual_run(pack, state, to)):
            continue
        days = math.ceil(miles / run * rules.time_percent / 100)
        days += _total(dice, f"{key}.days", rules.spare_days)
        offer = Offer(number=number, to=to, miles=miles, days=min(days, limits.DAYS), pay=0)
        rate = rules.fare
        if has_freight and (number % 2 or not room.berths):
            share = min(100, max(1, _total(dice, f"{key}.tons", rules.freight_percent)))
            tons = room.cargo_tons * share / 100
            tons = math.floor(tons) or round(tons, TON_PLACES) or room.cargo_tons
            names = [each.name for each in pack.cargo.goods]
            goods = max(names, key=lambda it: dice.throw(0, f"{key}.{stored_key(it)}", 1, _ANY))
            offer, rate = replace(offer, goods=goods, tons=tons), tons * rules.freight_rate
        pay = rate * miles / RATED_MILES * _total(dice, f"{key}.pay", rules.pay_percent) / 100
        # Nobody offers 1,237 for a job.
        yield replace(offer, pay=min(limits.GOLD, float(f"{pay:.2g}") if pay > 1 else 1))


def _usual_run(pack: Pack, state: State, to: Harbour) -> float:
    """Whole, manned, empty, unreefed and alone, so that nothing in her stay changes an offer."""
    fit = state.copy()
    fit.ship.repair_in_full()
    fit.crew.hands, fit.hold, fit.company = fit.ship.usual_hands, Hold(), None
    fit.options = replace(fit.options, reef_from=None)
    fit.route = Route("", [Leg(to.name, *to.spot)])
    return outlook.usual_run(pack, fit)


def _total(dice: SeededDice, key: str, roll: Dice) -> int:
    faces = dice.throw(0, key, roll.count, roll.sides) + roll.throw_more(dice, 0, key)
    return max(0, roll.total(sum(faces)))
