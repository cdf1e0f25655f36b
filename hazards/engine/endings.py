"""The GM's word on a swamping or a wreck, and calling a voyage off."""

from hazards.engine import harm
from hazards.engine.commands import CallOff, EndSwamping, EndWreck
from hazards.engine.faults import Refusal
from hazards.engine.step import Step


def end_swamping(step: Step, command: EndSwamping) -> None:
    if step.state.status != "swamped":
        raise Refusal("She is not swamped.")
    step.log("swamping_ended", outcome=command.outcome)
    if command.outcome == "foundered":
        harm.end_voyage(step, "wrecked")
        return
    recovery = step.roll("swamping.recovery", step.pack.wind.swamping_recovery)
    harm.change_seaworthiness(step, max(1, recovery))
    step.state.status = "at_sea"


def end_wreck(step: Step, command: EndWreck) -> None:
    state = step.state
    if state.status != "wrecked":
        raise Refusal("She is not wrecked.")
    step.log("wreck_ended", outcome=command.outcome)
    if command.outcome == "lost":
        harm.end_voyage(step, "wrecked")
        return
    harm.mend(step, state.ship.hull, 1)
    harm.refloat(step)
    harm.take_stock(step)


def call_off(step: Step, command: CallOff) -> None:
    step.log("called_off", text=command.reason)
    harm.end_voyage(step, "called_off")
