"""What the GM must not miss of a day, however long its story is."""

from textwrap import shorten

from hazards.engine.events.others import HadTheScent, LandHidHer
from hazards.engine.events.stakes import PlanFired
from voyages.log.sentences import sentence
from voyages.log.ties import quotable
from voyages.log.types import LogDay

NOTE_LENGTH = 140


def plans(day: LogDay) -> list[str]:
    fired = [sentence(event) for event in day.events if isinstance(event, PlanFired)]
    notes = (quotable(each) for each in day.writings if each.kind == "plan")
    return fired + [f"Your note: {shorten(it, NOTE_LENGTH, placeholder='…')}" for it in notes]


def hunters(day: LogDay) -> list[str]:
    return [sentence(event) for event in day.events if isinstance(event, HadTheScent | LandHidHer)]
