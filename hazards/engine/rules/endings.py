"""The GM's word on a swamping or a wreck, and calling a voyage off."""

from common.refusals import Refusal
from hazards.engine.commands import CallOff, EndSwamping, EndWreck
from hazards.engine.events.orders import CalledOff
from hazards.engine.events.ship import SwampingEnded, WreckEnded
from hazards.engine.rules import adjust
from hazards.engine.step import Step


def end_swamping(step: Step, command: EndSwamping) -> None:
    if step.state.status != "swamped":
        raise Refusal("She is not swamped.")
    step.emit(SwampingEnded(outcome=command.outcome))
    if command.outcome == "foundered":
        adjust.end_voyage(step, "wrecked")
        return
    recovery = step.roll("swamping.recovery", step.pack.wind.swamping_recovery)
    adjust.change_seaworthiness(step, max(1, recovery))
    step.state.status = "at_sea"


def end_wreck(step: Step, command: EndWreck) -> None:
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


def call_off(step: Step, command: CallOff) -> None:
    step.emit(CalledOff(text=command.reason))
    adjust.end_voyage(step, "called_off")
