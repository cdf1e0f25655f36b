"""The purse, and the wages that are paid from it."""

from common.measures import money
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.events.hold import PurseChanged, WagesPaid
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import adjust
from hazards.engine.state import State
from hazards.engine.step import LiveStep


def daily(pack: Pack, state: State) -> float:
    return state.crew.hands * pack.wages.a_day


def accrue(step: LiveStep) -> None:
    hold = step.state.hold
    owed = hold.wages_owed + daily(step.pack, step.state)
    hold.wages_owed = round(min(limits.GOLD, owed), 2)


def pay(step: LiveStep) -> None:
    """Pays what the purse can, if that is the standing order."""
    hold, options = step.state.hold, step.state.options
    if options.wages and options.pay_wages and (amount := min(hold.purse, hold.wages_owed)):
        hold.purse = round(hold.purse - amount, 2)
        hold.wages_owed = round(hold.wages_owed - amount, 2)
        step.emit(WagesPaid(amount=amount, owed=hold.wages_owed, purse=hold.purse))


def settle_before_sailing(step: LiveStep) -> None:
    pay(step)
    if step.state.options.wages and step.state.hold.wages_owed:
        adjust.change_quality(step, -step.pack.wages.unpaid_loss, "unpaid wages")


def require_funds(state: State, price: float) -> None:
    if price > state.hold.purse:
        raise Refusal(f"That costs {money(price)}, and the purse holds {money(state.hold.purse)}.")


def spend(step: LiveStep, price: float) -> None:
    """Where nobody keeps the purse, the price is only logged."""
    state = step.state
    if state.options.keeps_purse:
        require_funds(state, price)
        state.hold.purse = round(state.hold.purse - price, 2)


def earn(step: LiveStep, price: float) -> None:
    hold = step.state.hold
    if hold.purse + price > limits.GOLD:
        raise Refusal(f"A purse holds at most {money(limits.GOLD)}.")
    hold.purse = round(hold.purse + price, 2)


def change_purse(step: LiveStep, amount: float) -> None:
    hold = step.state.hold
    before, hold.purse = hold.purse, round(max(0, min(limits.GOLD, hold.purse + amount)), 2)
    if hold.purse != before:
        step.emit(
            PurseChanged(amount=round(hold.purse - before, 2), before=before, after=hold.purse)
        )
