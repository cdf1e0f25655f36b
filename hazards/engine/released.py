"""The old shapes of what `common/old_names.toml` cannot simply point to under a new name."""

from abc import ABC
from typing import Any

from hazards.engine import events
from hazards.engine.step import Step


class Event(ABC):  # noqa: B024
    """`Event(kind, figures)` gives an instance of that kind's class, if there is one."""

    def __init__(self, kind: str, figures: dict[str, Any]) -> None:
        self.kind, self.figures = kind, figures

    def __new__(cls, kind: str, figures: dict[str, Any]) -> Any:
        if (event := events.KINDS.get(kind)) is None:
            return super().__new__(cls)
        given = {name: figures[name] for name in figures.keys() & event.visibility}
        return event(**dict.fromkeys(event.required_figures()) | given)


Event.register(events.Event)


def log(step: Step, kind: str, /, **figures: Any) -> None:
    event: Any = Event(kind, figures)
    step.emit(event)
