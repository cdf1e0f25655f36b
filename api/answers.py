"""One answer, as the check's card would have sent it."""

from dataclasses import replace

from api.schemas import AnswerIn
from common.refusals import Refusal, Stale
from hazards.engine.dice import DiceError
from hazards.engine.pauses import Ruling
from voyages.gm_input import GmInput
from voyages.models import PendingStep
from voyages.services.answers import OVER


def gm_input(pending: PendingStep | None, sent: AnswerIn) -> GmInput:
    if pending is None or pending.call.id != sent.call:
        raise Stale(OVER)
    inputs = pending.whole_inputs()
    ruling = inputs.rulings.get(sent.call, Ruling())
    if sent.key is None:
        return GmInput(ruling=ruling, settles=True)
    awaited = {it.key: it for it in pending.call.rows if it.total is None and not it.vacant}
    if (roll := awaited.get(sent.key)) is None:
        raise Refusal(f"That roll is not awaited. These are: {', '.join(awaited) or 'none'}.")
    if sent.total is not None and not (roll.post and roll.sides == 20):
        raise Refusal("Only a check on a d20 takes a total. Give the die.")
    try:
        value = None if sent.die is None else roll.dice.read(str(sent.die))
    except DiceError as error:
        raise Refusal(str(error)) from None
    answer = replace(inputs.answer(roll.key), value=value, total=sent.total)
    return GmInput(
        answers={roll.key: answer}, ruling=ruling, roll=roll.key, settles=len(awaited) == 1
    )
