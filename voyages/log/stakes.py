"""Aims, counters and plans in words."""

from common.measures import money
from hazards.engine.events import stakes
from voyages.log.aloud import aloud
from voyages.log.cargo import lot_words
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.words import capital, count

_STAGES = {
    "caught": "She had caught her quarry for “{}”.",
    "met": "The terms of “{}” were met.",
    "late": "The last day for “{}” was over.",
}


@sentence.register
def _aim(event: stakes.AimChanged) -> str:
    title, left = f"“{event.title}”{' (secret)' * event.secret}", event.days_left
    if event.status == "open":
        allowed = f", with {count(left, 'day')} to do it in" if left and left > 0 else ""
        return f"She took on {title}{allowed}."
    if event.status == "failed":
        return f"She failed in {title}."
    if left is None:
        return f"{title} was done."
    if left < 0:
        return f"{title} was done, {count(-left, 'day')} late."
    timing = f"with {count(left, 'day')} to spare" if left else "on its last day"
    return f"{title} was done, {timing}."


@sentence.register
def _advanced(event: stakes.AimAdvanced) -> str:
    return _STAGES[event.stage or "met"].format(event.title)


@sentence.register
def _delivered(event: stakes.Delivered) -> str:
    return f"She delivered {lot_words(event)}."


@sentence.register
def _passenger_landed(event: stakes.PassengerLanded) -> str:
    return f"{event.name} went ashore."


@sentence.register
def _rewarded(event: stakes.Rewarded) -> str:
    return f"She was paid {money(event.amount)} for “{event.title}”."


@aloud.register
def _rewarded_aloud(event: stakes.Rewarded, telling: Telling) -> str:
    return "The reward was paid." if event.gain else f"The reward was {money(event.amount)}."


@sentence.register
def _counter(event: stakes.CounterMoved) -> str:
    # A name of several words may be a sentence itself, such as “The ice closes”.
    name = f"“{capital(event.name)}”" if " " in event.name else capital(event.name)
    name += " (secret)" * event.secret
    return f"{name} {'rose' if event.by > 0 else 'fell'} to {event.after} of {event.top}."


@sentence.register
def _plan(event: stakes.PlanFired) -> str:
    waits = " It waits for her next day at sea." if event.waits else ""
    return f"Your plan came due: {event.words}.{waits}"
