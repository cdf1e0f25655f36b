"""Meeting another ship: what the GM is asked, and what follows from the answer."""

import math
from dataclasses import replace

from common.refusals import Refusal
from hazards.engine.commands import Meet
from hazards.engine.events.others import SailSighted
from hazards.engine.others import Hunter, OtherShip, Response
from hazards.engine.pauses import Call, Paused, Ruling, Sighted
from hazards.engine.route import Spot, bearing_to, compass
from hazards.engine.state import State
from hazards.engine.step import LiveStep


def call_id(other_id: str) -> str:
    return f"meeting.{other_id}"


def bring(step: LiveStep, command: Meet) -> None:
    if step.state.status not in ("at_sea", "at_anchor"):
        raise Refusal("She can meet another ship only at sea or at anchor.")
    meet(step, command.ship, command.response)


def meet(step: LiveStep, ship: OtherShip, response: Response | None = None) -> bool:
    """She sights `ship`, who lies at its `at`, from where she now is. Gives whether she stops."""
    return ask(step, ship, (step.state.route.x, step.state.route.y), response=response)


def ask(
    step: LiveStep,
    ship: OtherShip,
    seen_from: Spot,
    after: float = 0,
    response: Response | None = None,
) -> bool:
    """`after` is how far she has run by then. With a `response`, the GM has already answered."""
    asked, inputs, (x, y) = call_id(ship.id), step.inputs, ship.at
    bearing = compass(bearing_to(x - seen_from[0], y - seen_from[1]))
    step.take_changes(asked)
    if not response and inputs.stop_for_encounters and asked not in inputs.settled:
        seen = Sighted(ship.id, None, after, math.dist(ship.at, seen_from), bearing)
        raise Paused(Call(asked, "meeting", name=ship.name, sighted=seen, other=ship))
    ruling = inputs.rulings.get(asked, Ruling())
    response = response or ruling.response
    known = ship.known or ruling.recognised
    ship = replace(ship, route=(), patrol=False, known=known)
    step.emit(
        SailSighted(
            other=ship.id,
            ship=ship.as_json(),
            name=ship.name if known else "",
            flag=ship.flag if known else "",
            told=ruling.reason,
            x=x,
            y=y,
            bearing=bearing,
            response=response,
        )
    )
    if response != "stand_on":
        step.state.stopped_for = ship
        step.response = response
    return response != "stand_on"


def shake_off(state: State, ship: OtherShip, days: int) -> None:
    """A hunter has no scent for so many days after this one."""
    if ship.hunts:
        rest = (each for each in state.hunters if each.id != ship.id)
        state.hunters = (*rest, Hunter(ship.id, ship.at, state.day + days, ship.from_day))
