"""Where an app that moves several voyages as one takes part in playing them."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from hazards.engine.commands import Command
from hazards.engine.play import Played
from hazards.engine.state import State
from voyages.models import Voyage

C = TypeVar("C", bound=Command)


class Conduct:
    """As it stands, every ship sails alone. All but `holding` are called with the lock held.

    `deleted_by_undo` is also called without it, for her bridge.
    """

    @contextmanager
    def holding(self, voyage: Voyage) -> Iterator[Voyage]:
        """Locks the voyage, with any that move with her, and yields her row freshly read."""
        # FOR UPDATE would block the insert of a job for her, made with the campaign's row locked.
        yield Voyage.objects.select_for_update(no_key=True).get(pk=voyage.pk)

    def leader(self, voyage: Voyage) -> Voyage:
        """The voyage that takes her sailing orders."""
        return voyage

    def address(self, voyage: Voyage, command: C) -> tuple[Voyage, C]:
        """Who takes an order that was given on her bridge, and in what terms."""
        return voyage, command

    def prepare(self, voyage: Voyage, command: Command) -> Command:
        """Before a step is begun. It may raise Refusal."""
        return command

    def committed(self, voyage: Voyage, before: State, command: Command, played: Played) -> None:
        """After a step has been stored. It may raise Refusal, which takes the step back."""

    def is_held_up(self, voyage: Voyage) -> bool:
        """Another ship needs the table, so no further day can follow."""
        return False

    def reason_to_stop(self, voyage: Voyage) -> str:
        """What befell another ship today that should stop Sail on, or ""."""
        return ""

    def deleted_by_undo(self, voyage: Voyage) -> list[str]:
        """The ships and voyages that would go with her last order, in words."""
        return []

    def undoing(self, voyage: Voyage) -> AbstractContextManager[None]:
        """Around her own Undo, so that other ships can go back with her."""
        return nullcontext()

    def redoing(self, voyage: Voyage) -> AbstractContextManager[None]:
        return nullcontext()

    def after_undo(self, voyage: Voyage) -> Voyage:
        """The voyage to show, which is another if the Undo has done away with this one."""
        return voyage


conduct = Conduct()


def register(replacement: Conduct) -> None:
    global conduct
    conduct = replacement
