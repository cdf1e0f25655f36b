"""The facts that a step leaves behind, one class for each kind.

Each module is imported here so that `KINDS` is whole wherever any of them is used.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from hazards.engine.events import (
    anchor,
    cargo,
    chase,
    company,
    corrections,
    crew,
    hazards,
    hold,
    land,
    orders,
    others,
    people,
    places,
    port,
    sailing,
    seasons,
    ship,
    stakes,
    table,
)
from hazards.engine.events.base import KINDS, Event, Secrecy, Secret, Topic

__all__ = [
    "KINDS",
    "Event",
    "Secrecy",
    "Secret",
    "Topic",
    "all_of",
    "anchor",
    "cargo",
    "chase",
    "company",
    "corrections",
    "crew",
    "hazards",
    "hold",
    "kinds_where",
    "land",
    "orders",
    "others",
    "people",
    "places",
    "port",
    "sailing",
    "seasons",
    "ship",
    "stakes",
    "table",
]

E = TypeVar("E", bound=Event)


def all_of(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def kinds_where(test: Callable[[type[Event]], bool]) -> list[type[Event]]:
    return [event for event in KINDS.values() if test(event)]
