"""What other apps tell the engine. It goes into the command, so that a stored step stands alone."""

from collections.abc import Callable

from hazards.engine.commands import Command, Day
from voyages.models import Voyage
from voyages.services.encounters import with_those_met

Briefing = Callable[[Voyage, Command], Command]

BRIEFINGS: list[Briefing] = [with_those_met]


def register(briefing: Briefing) -> None:
    BRIEFINGS.append(briefing)


def brief(voyage: Voyage, command: Command) -> Command:
    for briefing in BRIEFINGS:
        command = briefing(voyage, command)
    return command


def briefed_day(voyage: Voyage, day: Day) -> Day:
    briefed = brief(voyage, day)
    assert isinstance(briefed, Day)
    return briefed
