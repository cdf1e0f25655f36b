"""Events as the `{kind, figures}` that the database and the exports hold."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, cast

from pydantic import GetPydanticSchema, TypeAdapter, ValidationError
from pydantic_core import core_schema

from hazards.engine.events.base import KINDS, Event, Visibility
from hazards.engine.events.crew import MoodChanged


@dataclass(slots=True)
class StoredEvent:
    kind: str
    figures: dict[str, Any]


def dump(event: Event) -> dict[str, Any]:
    return {"kind": event.kind, "figures": event.figures}


def load(kind: str, figures: dict[str, Any]) -> Event:
    """For what Shipslog itself has stored. Anything from a file goes through `check`."""
    return KINDS[kind](**figures)


def check(event: StoredEvent | Event) -> Event:
    """Raises ValueError unless the figures are those that the event's class asks for."""
    kind, figures = event.kind, event.figures
    wanted = KINDS.get(kind)
    if wanted is None or wanted is MoodChanged:
        raise ValueError(f"there is no event of the kind “{kind[:40]}”")
    required, adapters = set(wanted.required_figures()), _adapters(cast(type, wanted))
    if not required <= figures.keys() <= adapters.keys():
        raise ValueError(f"the figures of “{kind}” are {', '.join(adapters) or 'none'}")
    for name, value in figures.items():
        if value is None and wanted.visibility[name] is not Visibility.PUBLIC:
            raise ValueError(f"{name} of “{kind}” is missing")
        try:
            adapters[name].validate_python(value, strict=True)
        except ValidationError as error:
            raise ValueError(f"{name} of “{kind}”: {error.errors()[0]['msg']}") from None
    return wanted(**figures)


@cache
def _adapters(event: type) -> dict[str, TypeAdapter[Any]]:
    return {each.name: TypeAdapter(cast(type, each.type)) for each in fields(event)}


# The type of an event inside anything that pydantic reads and writes.
AnyEvent = Annotated[
    Event,
    GetPydanticSchema(
        lambda _, handler: core_schema.no_info_after_validator_function(
            check,
            handler.generate_schema(StoredEvent),
            serialization=core_schema.plain_serializer_function_ser_schema(dump),
        )
    ),
]
