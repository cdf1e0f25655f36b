"""The engine's values as the JSON that the database and the exports hold."""

from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from hazards.engine.commands import Command
from hazards.engine.pauses import Slate
from hazards.engine.play import Played
from hazards.engine.records import Roll
from hazards.engine.state import State

# Raise this, with a migration, when stored JSON changes shape. Defaults are written out too, so
# that a new default never rewrites history.
FORMAT = 1

T = TypeVar("T")


class Stored(Generic[T]):
    def __init__(self, adapter: TypeAdapter[T], *, sparse: bool = False) -> None:
        self.adapter, self.sparse = adapter, sparse

    def dump(self, value: T) -> Any:
        return self.adapter.dump_python(value, mode="json", exclude_defaults=self.sparse)

    def load(self, data: Any) -> T:
        return self.adapter.validate_python(data)


STATE = Stored(TypeAdapter(State))
COMMAND: Stored[Command] = Stored(TypeAdapter(Command))
SLATE = Stored(TypeAdapter(Slate))
PLAYED = Stored(TypeAdapter(Played))
# A roll's defaults all mean "does not apply", and most rolls leave most of them alone.
ROLLS = Stored(TypeAdapter(list[Roll]), sparse=True)
