"""The GM's word on a swamping or a wreck, and calling a voyage off."""

from common.refusals import Refusal
from hazards.engine.commands import CallOff, EndSwamping, EndWreck
from hazards.engine.rules import adjust
from hazards.engine.step import Step


def end_swamping(step: Step, command: EndSwamping) -> None:
    if step.state.status != "swamped":
        raise Refusal("She is not swamped.")
    step.log("swamping_ended", outcome=command.outcome)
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
    step.log("wreck_ended", outcome=command.outcome)
    if command.outcome == "lost":
        adjust.end_voyage(step, "wrecked")
        return
    adjust.mend(step, state.ship.hull, 1)
    adjust.refloat(step)
    adjust.check_wrecked_or_swamped(step)


def call_off(step: Step, command: CallOff) -> None:
    step.log("called_off", text=command.reason)
    adjust.end_voyage(step, "called_off")
