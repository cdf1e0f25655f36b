"""The shipyard's trade in components and prizes."""

import re
from itertools import count

from common.names import name_key
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import BuyComponent, ChangeHands, SellComponent, SellPrize
from hazards.engine.events.port import ChangedHands, ComponentBought, ComponentSold, PrizeSold
from hazards.engine.packs.ports import Fitting
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import adjust, wages
from hazards.engine.rules.port import require_port
from hazards.engine.ship import ShipPart, ShipState
from hazards.engine.state import State
from hazards.engine.step import LiveStep

_NUMBER = re.compile(r" \d+$")
_MOVING = ("sails", "oars")


def offer_for_component(pack: Pack, part: ShipPart) -> float:
    return round(_value(pack, part) * pack.yard.pays_percent / 100, 2)


def offer_for_ship(pack: Pack, ship: ShipState, cargo_tons: float) -> float:
    room = cargo_tons * pack.yard.ton_value * ship.hull.hp / ship.hull.max_hp
    value = room + sum(_value(pack, part) for part in ship.components)
    return min(limits.GOLD, round(value * pack.yard.pays_percent / 100))


def _value(pack: Pack, part: ShipPart) -> float:
    """As much of its price as it has left of its hit points."""
    listed = _listed(pack, part.name) or _listed(pack, _NUMBER.sub("", part.name))
    return listed.price * part.hp / part.max_hp if listed else part.hp * pack.yard.hp_value


def _listed(pack: Pack, name: str) -> Fitting | None:
    return next((it for it in pack.yard.components if name_key(it.name) == name_key(name)), None)


def can_spare(ship: ShipState, part: ShipPart) -> bool:
    """She keeps her hull, a helm, and one way of moving."""
    others = {each.kind for each in ship.components if each is not part}
    if part.kind in _MOVING:
        return not others.isdisjoint(_MOVING)
    return part.kind not in ("hull", "helm") or part.kind in others


def buy_component(step: LiveStep, order: BuyComponent) -> None:
    require_port(step)
    ship, fitting = step.state.ship, _listed(step.pack, order.name)
    if fitting is None:
        raise Refusal(f"The yard sells no “{order.name}”.")
    if len(ship.components) >= limits.COMPONENTS:
        raise Refusal(f"A ship can have at most {limits.COMPONENTS} components.")
    price = fitting.price if order.price is None else order.price
    wages.spend(step, price)
    ship.components.append(_fitted(fitting, ship))
    step.emit(ComponentBought(name=fitting.name, price=price))


def _fitted(fitting: Fitting, ship: ShipState) -> ShipPart:
    """A second of a name is numbered."""
    ids, names = {it.id for it in ship.components}, {it.name for it in ship.components}
    id = next(it for number in count(1) if (it := f"{fitting.kind}-{number}") not in ids)
    name = fitting.name
    if name in names | {_NUMBER.sub("", each) for each in names}:
        stem = name[: limits.NAME_LENGTH - 4]
        name = next(it for number in count(2) if (it := f"{stem} {number}") not in names)
    return ShipPart(
        id,
        name,
        fitting.kind,
        max_hp=fitting.hp,
        hp=fitting.hp,
        threshold=fitting.threshold,
        ac=fitting.ac,
        pace=fitting.pace,
        hands_needed=fitting.hands_needed,
    )


def sell_component(step: LiveStep, order: SellComponent) -> None:
    require_port(step)
    ship = step.state.ship
    part = next((each for each in ship.components if each.id == order.component), None)
    if part is None:
        raise Refusal(f"She has no component “{order.component}”.")
    if not can_spare(ship, part):
        raise Refusal(f"She cannot do without her {part.name.lower()}.")
    price = offer_for_component(step.pack, part) if order.price is None else order.price
    _take_in(step, price)
    ship.components.remove(part)
    step.emit(ComponentSold(name=part.name, price=price))


def sell_prize(step: LiveStep, order: SellPrize) -> None:
    require_port(step)
    hold = step.state.hold
    _take_in(step, order.price)
    hold.passengers = min(limits.HANDS, hold.passengers + order.passengers)
    hold.wages_owed = round(min(limits.GOLD, hold.wages_owed + order.wages_owed), 2)
    step.emit(PrizeSold(name=order.prize, price=order.price))


def change_hands(step: LiveStep, order: ChangeHands) -> None:
    require_port(step)
    state = step.state
    state.hold.passengers = state.hold.wages_owed = 0
    step.emit(ChangedHands(place=state.route.last_place, price=order.price))
    adjust.end_voyage(step, "sold")


def sale_of(prize: State, price: float) -> SellPrize:
    hold = prize.hold
    return SellPrize(
        prize=prize.ship.name, price=price, passengers=hold.passengers, wages_owed=hold.wages_owed
    )


def _take_in(step: LiveStep, price: float) -> None:
    if step.state.options.keeps_purse:
        wages.earn(step, price)
