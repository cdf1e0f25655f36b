"""Meeting another ship: what the GM is asked, and what follows from the answer."""

import math
from dataclasses import replace

from common.refusals import Refusal
from hazards.engine.commands import Meet
from hazards.engine.events.others import SailSighted
from hazards.engine.others import MOST_OTHERS, OtherShip, Response
from hazards.engine.pauses import Call, Paused, Ruling, Sighted
from hazards.engine.route import Spot, bearing_to, compass
from hazards.engine.rules import chase, other_ships
from hazards.engine.rules.other_ships import Approach
from hazards.engine.step import LiveStep

_AFLOAT = ("at_sea", "at_anchor")


def call_id(other_id: str) -> str:
    return f"meeting.{other_id}"


def bring(step: LiveStep, command: Meet) -> None:
    if step.state.status not in _AFLOAT:
        raise Refusal("She can meet another ship only at sea or at anchor.")
    if step.state.stopped_for:
        raise Refusal(f"She has stopped for {step.state.stopped_for.name}. Finish with her first.")
    meet(step, command.ship, command.response)
    follow_up(step)


def watch_where_she_lies(step: LiveStep) -> None:
    """On a day with no run, others may still come to her."""
    state = step.state
    if step.offing and step.offing.hunts is None and state.status in _AFLOAT:
        for approach in other_ships.approaches(step, [(state.route.x, state.route.y)]):
            if stops_for(step, approach):
                break


def stops_for(step: LiveStep, approach: Approach) -> bool:
    stops = _ask(step, approach.ship, approach.seen_from, approach.after)
    if stops and step.offing:
        step.offing.until = approach.time
    return stops


def end_day(step: LiveStep) -> None:
    if step.offing:
        other_ships.at_dusk(step, step.offing)
    follow_up(step)


def follow_up(step: LiveStep) -> None:
    """A chase begins once the rest of the step is over, unless that has left her in no case."""
    if step.state.status not in _AFLOAT:
        step.state.leave_other()
    elif step.response in ("chase", "flee") and step.state.stopped_for:
        chase.begin(step, "catch" if step.response == "chase" else "flee")


def meet(step: LiveStep, ship: OtherShip, response: Response | None = None) -> bool:
    """She sights `ship`, who lies at its `at`, from where she now is. Gives whether she stops."""
    return _ask(step, ship, (step.state.route.x, step.state.route.y), response=response)


def _ask(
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
    ruling, in_passing = inputs.rulings.get(asked, Ruling()), response == "stand_on"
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
            in_passing=in_passing,
        )
    )
    if ship.id not in step.state.met_today:
        step.state.met_today = (*step.state.met_today, ship.id)[-MOST_OTHERS:]
    if response != "stand_on":
        step.state.stopped_for = ship
        step.response = response
    return response != "stand_on"
