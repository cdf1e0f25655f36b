"""What the GM says has passed with the ship that she has stopped for. No fight is played here."""

from dataclasses import replace
from typing import Any

from common.names import name_key
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.cargo import TON_PLACES, Lot
from hazards.engine.commands import Incident, Speak, TheirHalf
from hazards.engine.events.chase import OtherShipFared, Spoke
from hazards.engine.others import Hunter, OtherShip
from hazards.engine.presets import PRESETS
from hazards.engine.rules import cargo, other_ships
from hazards.engine.ship import ComponentKind, Hold
from hazards.engine.state import State
from hazards.engine.step import LiveStep


def other_ship(state: State) -> OtherShip:
    if state.stopped_for is None:
        raise Refusal("She has stopped for no other ship.")
    return state.stopped_for


def named(other: OtherShip) -> dict[str, Any]:
    return {"other": other.id, "ship": other.name if other.known else ""}


def whole_hp(other: OtherShip) -> dict[ComponentKind, int]:
    """Of each kind of component that bears on her sailing."""
    parts = PRESETS[other.preset].ship(other.name).components
    return {it.kind: it.max_hp for it in parts if it.kind not in ("weapon", "other")}


def speak(step: LiveStep, command: Speak) -> None:
    state, other, word = step.state, other_ship(step.state), command.word
    if (word == "alongside" and state.terms) or (word, state.terms) == ("she_strikes", "struck"):
        raise Refusal("That is how they lie already.")
    if word == "recognised":
        other = state.stopped_for = replace(other, known=True)
    step.emit(Spoke(**named(other), word=word))
    if word == "part":
        lose_sight(step)
    elif word == "she_strikes":
        state.terms = "struck"
    elif word == "we_strike" or not (state.terms or word == "recognised"):
        state.terms = "alongside"


def lose_sight(step: LiveStep) -> None:
    """One has got away or they have parted, and a hunter is off the scent for some days."""
    state, other = step.state, other_ship(step.state)
    if other.hunts:
        through = state.day + step.pack.chase.scentless_days
        other_ships.place(state, Hunter(other.id, other.at, through, other.orders))
    state.leave_other()


def record(step: LiveStep, incident: Incident, half: TheirHalf, gold: float) -> None:
    """`gold` is what the incident did to the party's purse."""
    state, other = step.state, other_ship(step.state)
    whole = whole_hp(other)
    if unknown := half.damage.keys() - whole.keys():
        raise Refusal(f"{other.name} has no {min(unknown)}.")
    damage = {kind: hp for kind, hp in half.damage.items() if hp}
    if half.fate != "sunk" and damage.get("hull", 0) + other.damage.get("hull", 0) >= whole["hull"]:
        raise Refusal(f"That sinks {other.name}. Say so as her fate, or give her less damage.")
    state.crew.hands += half.survivors
    if state.crew.hands > limits.HANDS:
        raise Refusal(f"She can have at most {limits.HANDS:,} hands.")
    tons: dict[str, float] = {}
    for sign, orders in ((1, incident.loot), (-1, incident.lost)):
        for order in orders:
            tons[order.goods] = round(tons.get(order.goods, 0) + sign * order.tons, TON_PLACES)
    fared = OtherShipFared(
        **named(other),
        fate=half.fate,
        damage=damage,
        hands_lost=half.hands_lost,
        survivors=half.survivors,
        gold=gold,
        tons=tons,
    )
    step.emit(fared)
    state.stopped_for = after(other, fared)
    if half.fate == "struck":
        state.chase, state.terms = None, "struck"
    elif half.fate == "escaped":
        lose_sight(step)
    elif half.fate:
        state.leave_other()


def after(other: OtherShip, fared: OtherShipFared) -> OtherShip:
    """Her figures as that left them. What was found beyond her listed purse or cargo is no debt."""
    hold = Hold(cargo=other.cargo)
    for goods, tons in (fared.tons or {}).items():
        if tons < 0:
            cargo.stow(hold, Lot(goods, -tons))
        for lot in hold.cargo:
            if tons > 0 and name_key(lot.goods) == name_key(goods):
                taken = cargo.unload(hold, lot.part(min(tons, lot.tons)))
                tons = round(tons - taken.tons, TON_PLACES)
    damage = {
        kind: min(most, hp)
        for kind, most in whole_hp(other).items()
        if (hp := other.damage.get(kind, 0) + fared.damage.get(kind, 0))
    }
    return replace(
        other,
        damage=damage,
        hands=max(0, other.hands - fared.hands_lost - fared.survivors),
        purse=round(min(limits.GOLD, max(0, other.purse - (fared.gold or 0))), 2),
        cargo=hold.cargo,
    )
