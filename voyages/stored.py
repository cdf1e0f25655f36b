"""The engine's values as the JSON that the database and the exports hold."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from common.formats import Upgrades, upgrade
from hazards.engine.commands import Command
from hazards.engine.events import Event
from hazards.engine.events import stored as events
from hazards.engine.pauses import Inputs
from hazards.engine.play import Played
from hazards.engine.records import Roll
from hazards.engine.state import State

# Of steps, pending steps, plans and exports alike. Raise it in any release that changes their JSON.
# Defaults are written out too, so that a new default never rewrites history.
FORMAT = 3

T = TypeVar("T")


def present_format() -> int:
    """As a column's default, so that raising the format needs no migration."""
    return FORMAT


class Stored(Generic[T]):
    def __init__(
        self, shape: Any, *, sparse: bool = False, upgrades: Upgrades | None = None
    ) -> None:
        self.shape, self.sparse, self.upgrades = shape, sparse, dict(upgrades or {})

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        """Slow to build, and most commands need none."""
        return TypeAdapter(self.shape)

    def dump(self, value: T) -> Any:
        return self.adapter.dump_python(value, mode="json", exclude_defaults=self.sparse)

    def load(self, data: Any, format: int | None = None) -> T:
        """`format` is the one that `data` was written in, if that may be an earlier one."""
        return self.adapter.validate_python(self.upgraded(data, format or FORMAT))

    def upgraded(self, data: Any, format: int) -> Any:
        if format == FORMAT or data is None:
            return data
        return upgrade(data, what="log", found=format, present=FORMAT, upgrades=self.upgrades)


STATE = Stored[State](State)
COMMAND = Stored[Command](Command)
INPUTS = Stored[Inputs](Inputs)
EVENT = Stored[Event](events.AnyEvent)
# A roll's defaults all mean "does not apply", and most rolls leave most of them alone.
ROLLS = Stored[list[Roll]](list[Roll], sparse=True)
PLAYED = Stored[Played](Played)

_PARTS: dict[str, Stored[Any]] = {
    "command": COMMAND,
    "slate": INPUTS,
    "rolls": ROLLS,
    "state": STATE,
}


def upgraded_step(step: dict[str, Any], format: int) -> dict[str, Any]:
    """A step, pending step or plan in the present format, with whichever parts it has."""
    if format == FORMAT:
        return step
    parts = {name: _PARTS[name].upgraded(step[name], format) for name in step.keys() & _PARTS}
    if "events" in step:
        parts["events"] = [EVENT.upgraded(event, format) for event in step["events"]]
    return step | parts


def pause(command: Command, inputs: Inputs, *, same_click: bool) -> dict[str, Any]:
    """A waiting step as it is kept for Redo."""
    parts = {"command": COMMAND.dump(command), "slate": INPUTS.dump(inputs)}
    return parts | {"same_click": same_click, "format": FORMAT}


def event_from_row(kind: str, figures: dict[str, Any], format: int) -> Event:
    """Not validated: a page may read thousands of rows, which were checked when written."""
    return events.load(**EVENT.upgraded({"kind": kind, "figures": figures}, format))
