"""The GM's word on a swamping or a wreck, calling a voyage off, and what may follow its end."""

from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.commands import CallOff, EndSwamping, EndWreck
from hazards.engine.events.orders import CalledOff
from hazards.engine.events.sailing import Arrived
from hazards.engine.events.ship import SwampingEnded, WreckEnded
from hazards.engine.rules import adjust
from hazards.engine.state import State
from hazards.engine.step import LiveStep

# These would move her or end the voyage again. The rest suit any port.
_NOT_IN_HARBOUR = (do.Day, do.Anchor, do.Steer, do.Reroute, do.Depart, do.FaceHazard, CallOff)


def require_allowed_afterwards(state: State, command: do.Command) -> None:
    """A ship that has arrived lies in port. After any other end only the records change."""
    in_harbour = state.status == "arrived" and not isinstance(command, _NOT_IN_HARBOUR)
    for_the_record = isinstance(command, do.Correct | do.Regroup | do.SetAim | do.MoveCounter)
    survivors_leave = state.fate == "wrecked" and isinstance(command, do.Send)
    if not (in_harbour or for_the_record or survivors_leave):
        raise Refusal("This voyage is over.")


def end_swamping(step: LiveStep, command: EndSwamping) -> None:
    if step.state.status != "swamped":
        raise Refusal("She is not swamped.")
    step.emit(SwampingEnded(outcome=command.outcome))
    if command.outcome == "foundered":
        adjust.end_voyage(step, "wrecked")
        return
    recovery = step.roll("swamping.recovery", step.pack.wind.swamping_recovery)
    adjust.change_seaworthiness(step, max(1, recovery))
    step.state.status = "at_sea"


def end_wreck(step: LiveStep, command: EndWreck) -> None:
    state = step.state
    if state.status != "wrecked":
        raise Refusal("She is not wrecked.")
    step.emit(WreckEnded(outcome=command.outcome))
    if command.outcome == "lost":
        adjust.end_voyage(step, "wrecked")
        return
    adjust.mend(step, state.ship.hull, 1)
    adjust.refloat(step)
    adjust.check_wrecked_or_swamped(step)


def can_end_in_port(state: State) -> bool:
    return state.status == "in_port" and state.route.passed > 0


def end_in_port(step: LiveStep) -> None:
    """Her crew were paid as she put in."""
    route = step.state.route
    if not can_end_in_port(step.state):
        raise Refusal("She has not put in to a port.")
    route.legs, route.heading = route.legs[: route.passed], None
    step.emit(Arrived(place=route.destination))
    adjust.end_voyage(step, "arrived")


def call_off(step: LiveStep, command: CallOff) -> None:
    step.emit(CalledOff(text=command.reason))
    adjust.end_voyage(step, "called_off")
