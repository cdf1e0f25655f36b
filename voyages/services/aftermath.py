"""What other apps make of a finished step. Their events join its own, and so go back with Undo."""

from collections.abc import Callable

from hazards.engine.commands import Command
from hazards.engine.events import Event
from hazards.engine.play import Played
from voyages.models import Voyage

# It is given the voyage as she stood before the step, and must not change the step's state.
Aftermath = Callable[[Voyage, Command, Played], list[Event]]

AFTERMATHS: list[Aftermath] = []


def register(aftermath: Aftermath) -> None:
    AFTERMATHS.append(aftermath)


def of(voyage: Voyage, command: Command, played: Played) -> list[Event]:
    return [event for each in AFTERMATHS for event in each(voyage, command, played)]
