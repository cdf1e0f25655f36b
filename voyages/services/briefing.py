"""What other apps tell the engine. It goes into the command, so that a stored step stands alone."""

from collections.abc import Callable

from hazards.engine.commands import Command
from voyages.models import Voyage

Briefing = Callable[[Voyage, Command], Command]

BRIEFINGS: list[Briefing] = []


def register(briefing: Briefing) -> None:
    BRIEFINGS.append(briefing)


def brief(voyage: Voyage, command: Command) -> Command:
    for briefing in BRIEFINGS:
        command = briefing(voyage, command)
    return command
