"""In port: shore leave, the shipyard and the market."""

import math
from dataclasses import dataclass, replace

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Buy, Hear, PortDay, Refit, TakeWork, Trade
from hazards.engine.crew import PASSENGER
from hazards.engine.events.port import LayInPort, RefitOrdered, TalkHeard, Traded, WorkTaken
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import adjust, cargo, crossing, stores, wages
from hazards.engine.ship import ShipState
from hazards.engine.state import Want
from hazards.engine.step import LiveStep


@dataclass(frozen=True, slots=True)
class RefitQuote:
    hp: int
    seaworthiness: int
    armour: int
    days: int
    price: float


def quote(pack: Pack, ship: ShipState) -> RefitQuote:
    """A full refit. The yard works on timbers, seaworthiness and armour side by side."""
    rules, hp = pack.port, ship.damage
    points = (ship.max_seaworthiness - ship.seaworthiness, ship.max_armour - ship.armour)
    days = max(math.ceil(hp / rules.hp_a_day), math.ceil(max(points) / rules.points_a_day))
    return RefitQuote(hp, *points, days, hp * rules.hp_price + sum(points) * rules.point_price)


def price_of(pack: Pack, trade: Trade) -> float:
    rules = pack.port
    goods = trade.food * rules.food_price + trade.water * rules.water_price
    return round(trade.hands * rules.hand_price + goods, 2)


def require_port(step: LiveStep) -> None:
    if not step.state.in_port:
        raise Refusal("She is not in port.")


def lie_in_port(step: LiveStep, command: PortDay) -> None:
    state, rules = step.state, step.pack.port
    state.harbour_days += state.status == "arrived"
    # Everybody eats and drinks ashore.
    state.want = Want()
    # The wind is rolled afresh when she leaves.
    state.weather = None
    step.emit(LayInPort(place=state.route.last_place, shore_leave=command.shore_leave))
    if command.shore_leave and state.crew.quality <= rules.leave_up_to_quality:
        adjust.change_quality(step, rules.leave_gain, "shore leave")
    if state.refit_days:
        _work(step, state.refit_days)
        state.refit_days -= 1
    wages.pay(step)


def order_refit(step: LiveStep, command: Refit) -> None:
    require_port(step)
    state = step.state
    if state.refit_days:
        raise Refusal("The yard is already at work on her.")
    quoted = quote(step.pack, state.ship)
    if not quoted.days:
        raise Refusal("She needs no refit.")
    days = quoted.days if command.days is None else command.days
    price = quoted.price if command.price is None else command.price
    wages.spend(step, price)
    step.emit(RefitOrdered(days=days, price=price))
    state.refit_days = days
    if not days:
        _work(step, 1)


def _work(step: LiveStep, days_left: int) -> None:
    """A day's work in the ship's order: at the yard's own pace, or as the GM's days demand."""
    rules, left = step.pack.port, quote(step.pack, step.state.ship)

    def todays(work: int, usual: int) -> int:
        even_share = math.ceil(work / days_left)
        return even_share if days_left > left.days else max(even_share, usual)

    hp = todays(left.hp, rules.hp_a_day)
    for part in step.state.ship.components:
        share = min(hp, part.max_hp - part.hp)
        adjust.mend(step, part, share)
        hp -= share
    adjust.change_seaworthiness(step, todays(left.seaworthiness, rules.points_a_day))
    adjust.change_armour(step, todays(left.armour, rules.points_a_day))


def trade(step: LiveStep, command: Trade) -> None:
    require_port(step)
    if not (command.hands or command.food or command.water):
        raise Refusal("Hire some hands, or buy some stores.")
    if step.state.crew.hands + command.hands > limits.HANDS:
        raise Refusal(f"A ship can have at most {limits.HANDS:,} hands.")
    price = price_of(step.pack, command) if command.price is None else command.price
    wages.spend(step, price)
    step.emit(Traded(place=step.state.route.last_place, price=price))
    adjust.change_hands(step, command.hands)
    stores.change(step, "food", command.food)
    stores.change(step, "water", command.water)


def take_work(step: LiveStep, order: TakeWork) -> None:
    require_port(step)
    client, lot = order.client, order.freight
    step.emit(WorkTaken(id=order.id, client=client.name, as_passenger=lot is None))
    if lot:
        cargo.buy(step, Buy(goods=lot.goods, tons=lot.tons, owner=client.name))
    else:
        crossing.sign_on(step.state.crew, replace(client, posts=[], title=PASSENGER))


def hear(step: LiveStep, order: Hear) -> None:
    require_port(step)
    place = step.state.route.last_place
    step.emit(TalkHeard(place=place, text=order.text, id=order.id, subject=order.subject))
