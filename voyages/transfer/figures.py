"""What each kind of event must hold if the log is to tell it."""

from typing import Annotated, Any, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError

from hazards.engine.commands import EndMutiny, EndSwamping, EndWreck
from hazards.engine.packs.schema import Grade
from hazards.engine.records import Event
from hazards.engine.route import Compass
from hazards.engine.rules.seamanship import Outcome
from hazards.engine.state import Point
from voyages.log.players import PUBLIC_FIGURES

# Beyond anything that the engine's limits can add up to, and still safe to do sums with.
LARGEST = 10**13

_Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
_Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
_Words = Annotated[str, Field(max_length=2_000)]
_CHANGE = ("amount", "before", "after")

_NAMES = PUBLIC_FIGURES | {"cause": ["hazard", "name", "text"], "encounter": ["name", "text"]}
# A figure that is not listed here is words.
_TYPES: list[tuple[str, Any]] = [
    ("amount before after days round rounds minutes dc passes failures", _Whole),
    ("astray strength threshold", _Whole),
    ("miles price owed purse", _Number),
    ("passed in_port former_left shore_leave rowed slowed short_handed hove_to stormy", bool),
    ("heading blows_from", Compass),
    ("point", Point),
    ("value", bool | _Whole | _Words | None),
]
_USUAL = {name: kind for names, kind in _TYPES for name in names.split()}
_PARTICULAR: dict[str, dict[str, Any]] = {
    "check": {"result": Grade},
    "seamanship": {"result": Outcome},
    "mutiny_ended": get_type_hints(EndMutiny),
    "swamping_ended": get_type_hints(EndSwamping),
    "wreck_ended": get_type_hints(EndWreck),
    **{kind: dict.fromkeys(_CHANGE, _Number) for kind in ("stores", "purse", "wages")},
}
KINDS: dict[str, dict[str, TypeAdapter[Any]]] = {
    kind: {
        name: TypeAdapter(_PARTICULAR.get(kind, {}).get(name) or _USUAL.get(name, _Words))
        for name in names
    }
    for kind, names in _NAMES.items()
}


def check_event(event: Event) -> Event:
    if (wanted := KINDS.get(event.kind)) is None:
        raise ValueError(f"there is no event of the kind “{event.kind[:40]}”")
    if event.figures.keys() != wanted.keys():
        raise ValueError(f"the figures of “{event.kind}” are {', '.join(wanted) or 'none'}")
    for name, adapter in wanted.items():
        try:
            adapter.validate_python(event.figures[name], strict=True)
        except ValidationError as error:
            raise ValueError(f"{name} of “{event.kind}”: {error.errors()[0]['msg']}") from None
    return event
