"""The hold: buying, selling and losing cargo."""

from dataclasses import replace

from common.names import name_key
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.cargo import MOST_LOTS, TON_PLACES, Lot, in_tons, tons_of
from hazards.engine.commands import Buy, Sell
from hazards.engine.events.cargo import Bought, CargoLost, Sold
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import wages
from hazards.engine.ship import Hold
from hazards.engine.state import State
from hazards.engine.step import LiveStep


def require_cargo(state: State) -> None:
    if not state.options.cargo:
        raise Refusal("Cargo is switched off on this voyage.")


def is_overladen(state: State) -> bool:
    room = state.room
    return state.options.cargo and room is not None and tons_of(state.hold.cargo) > room.cargo_tons


def market_place(state: State) -> str:
    """The name of the port or anchorage where she lies, or ""."""
    if state.in_port:
        return state.route.last_place
    return (state.anchorage and state.anchorage.place) or ""


def find(hold: Hold, like: Lot) -> Lot | None:
    """An older hold may have a lot for each of two spellings, so the very one comes first."""
    alike = (lot for lot in hold.cargo if lot.kind == like.kind)
    return min(alike, key=lambda lot: lot.id != like.id, default=None)


def stow(hold: Hold, lot: Lot) -> Lot:
    """Adds it to any lot of its kind. Gives it back, spelled as the manifest has it."""
    present = find(hold, lot)
    if present is None:
        if len(hold.cargo) >= MOST_LOTS:
            raise Refusal(f"A hold takes at most {MOST_LOTS} lots.")
        hold.cargo = [*hold.cargo, lot]
        return lot
    whole = replace(present, tons=tons_of([present, lot]), cost=round(present.cost + lot.cost, 2))
    if whole.tons > limits.STORES or whole.cost > limits.GOLD:
        raise Refusal(f"That is more {present.goods} than one lot can hold.")
    hold.cargo = [whole if each is present else each for each in hold.cargo]
    return replace(present, tons=lot.tons, cost=lot.cost)


def unload(hold: Hold, wanted: Lot) -> Lot:
    """Takes `wanted.tons` from the lot of that kind, and gives them with their cost."""
    present = find(hold, wanted)
    if present is None:
        raise Refusal(f"She carries no {wanted.goods}.")
    if wanted.tons > present.tons:
        raise Refusal(f"She carries only {in_tons(present.tons)} of {present.goods}.")
    taken = present.part(wanted.tons)
    tons, cost = round(present.tons - taken.tons, TON_PLACES), round(present.cost - taken.cost, 2)
    lots = (replace(each, tons=tons, cost=cost) if each is present else each for each in hold.cargo)
    hold.cargo = [lot for lot in lots if lot.tons]
    return taken


def buy(step: LiveStep, order: Buy) -> None:
    state, price = step.state, round(order.price, 2)
    require_cargo(state)
    wages.spend(step, price)
    lot = stow(state.hold, replace(_lot(order), goods=_listed(step.pack, order.goods), cost=price))
    step.emit(
        Bought(
            goods=lot.goods,
            tons=lot.tons,
            owner=lot.owner,
            secret=lot.secret,
            price=price,
            purse=state.hold.purse,
            place=market_place(state),
        )
    )


def sell(step: LiveStep, order: Sell) -> None:
    state, price = step.state, round(order.price, 2)
    require_cargo(state)
    lot = unload(state.hold, _lot(order))
    wages.earn(step, price)
    step.emit(
        Sold(
            goods=lot.goods,
            tons=lot.tons,
            owner=lot.owner,
            secret=lot.secret,
            price=price,
            cost=lot.cost,
            purse=state.hold.purse,
            place=market_place(state),
        )
    )


def lose(step: LiveStep, percent: int) -> None:
    """Each lot loses its own share, so that what players see lost tells nothing of a secret one."""
    state = step.state
    for lot in state.hold.cargo if state.options.cargo else ():
        if tons := round(lot.tons * percent / 100, TON_PLACES):
            _lose(step, lot.part(tons))


def lose_lot(step: LiveStep, order: Sell) -> None:
    require_cargo(step.state)
    _lose(step, _lot(order))


def _lose(step: LiveStep, wanted: Lot) -> None:
    lot = unload(step.state.hold, wanted)
    step.emit(CargoLost(goods=lot.goods, tons=lot.tons, owner=lot.owner, secret=lot.secret))


def _listed(pack: Pack, goods: str) -> str:
    """As the rules spell them."""
    listed = (each.name for each in pack.cargo.goods if name_key(each.name) == name_key(goods))
    return next(listed, " ".join(goods.split()))


def _lot(order: Buy | Sell) -> Lot:
    tons = round(order.tons, TON_PLACES)
    return Lot(order.goods, tons, owner=order.owner, secret=order.secret)
