"""The prices that a port suggests."""

import math
from collections.abc import Mapping

from common.refusals import Refusal
from hazards.engine.cargo import TON_PLACES, Supply, stored_key, tons_of
from hazards.engine.commands import SeePrices
from hazards.engine.dice import SeededDice
from hazards.engine.events.cargo import PricesSeen
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import cargo
from hazards.engine.state import State
from hazards.engine.step import LiveStep


def suggested_prices(pack: Pack, seed: str, supply: Mapping[str, Supply]) -> dict[str, float]:
    """For a ton, by goods. One `seed` always gives the same dice. `supply` is by `stored_key`."""
    rules, dice, prices = pack.market, SeededDice(seed), {}
    supplied = {"plentiful": rules.plentiful_percent, "scarce": rules.scarce_percent, "": 100}
    for goods in pack.cargo.goods:
        key, swing = stored_key(goods.name), rules.dice
        faces = dice.throw(0, f"market.{key}", swing.count, swing.sides)
        faces += swing.throw_more(dice, 0, f"market.{key}")
        percent = rules.base_percent + rules.step_percent * max(0, swing.total(sum(faces)))
        prices[goods.name] = round(
            goods.price * percent * supplied[supply.get(key, "")] / 100**2, 2
        )
    return prices


def prices_hold(pack: Pack, days_old: int) -> bool:
    return 0 <= days_old < pack.market.days


def most_to_buy(state: State, price: float) -> float:
    """The tons that she can both pay for at that price a ton, and stow."""
    free = state.room.cargo_tons - tons_of(state.hold.cargo) if state.room else 0
    scale = 10**TON_PLACES
    affordable = math.floor(state.hold.purse / price * scale) / scale if price else free
    return max(0.0, round(min(free, affordable), TON_PLACES))


def see_prices(step: LiveStep, order: SeePrices) -> None:
    cargo.require_cargo(step.state)
    if not (place := cargo.market_place(step.state)):
        raise Refusal("There is no market here.")
    step.emit(PricesSeen(place=place, prices=dict(order.prices)))
