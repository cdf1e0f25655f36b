"""Edits to a ship's figures, components and people.

An edit is the difference between two sheets, and only that is carried onto the state. So it can
join a day that has moved on since the sheet was read, and a new field needs no code here.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from typing import Any

from common.refusals import Refusal
from hazards.engine.commands import Correct
from hazards.engine.events import Event
from hazards.engine.events.corrections import (
    Added,
    CorrectionExplained,
    FigureCorrected,
    Recovered,
    Removed,
)
from hazards.engine.rules import adjust, incidents
from hazards.engine.state import State
from hazards.engine.step import LiveStep

_LONGEST_FIGURE = 300

Emit = Callable[[Event], None]


def correct(step: LiveStep, command: Correct) -> None:
    if command.reason:
        step.emit(CorrectionExplained(text=command.reason))
    apply(step.state, command, step.emit)
    if not step.state.ended:
        incidents.resume_if_mended(step)
        adjust.check_wrecked_or_swamped(step)


def apply(state: State, command: Correct, emit: Emit = lambda event: None) -> None:
    """Changes the figures alone, with none of what the rules would make of them."""
    name = command.after.ship.name
    try:
        sheet = _merge(state.sheet, command.before, command.after, emit, name)
    except ValueError as error:
        raise Refusal(f"As she now stands, {error}.") from None
    state.ship, state.crew, state.hold = sheet.ship, sheet.crew, sheet.hold
    if command.room:
        state.room = _merge(state.room, state.room, command.room, emit, name)
    if command.recovers:
        state.recovered = True
        emit(Recovered())


def _merge(present: Any, before: Any, after: Any, emit: Emit, name: str, figure: str = "") -> Any:
    if after in (before, present):
        return present
    if all(map(is_dataclass, (present, before, after))):
        name, sides = getattr(after, "name", name), (present, before, after)
        merged = {}
        for each in fields(after):
            here, was, now = (getattr(side, each.name) for side in sides)
            merged[each.name] = _merge(here, was, now, emit, name, each.name)
        return replace(present, **merged)
    if isinstance(after, list) and all(_is_named(each) for each in before + after):
        return _merge_by_id(present, before, after, emit)
    was, now = present, after
    if isinstance(was, dict) and isinstance(now, dict):
        was, now = _differing(was, now), _differing(now, was)
    emit(FigureCorrected(name=name, figure=figure, was=_words(was), now=_words(now)))
    return deepcopy(after)


def _differing(these: dict[str, Any], those: dict[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in these.items() if each != those.get(key)}


def _is_named(value: Any) -> bool:
    return hasattr(value, "id") and hasattr(value, "name")


def _merge_by_id(present: list[Any], before: list[Any], after: list[Any], emit: Emit) -> list[Any]:
    here, was, now = ({each.id: each for each in side} for side in (present, before, after))
    for key in was:
        if key not in now and key in here:
            emit(Removed(name=here.pop(key).name))
    for key, each in now.items():
        if each == was.get(key):
            continue
        if key not in was and key not in here:
            here[key] = deepcopy(each)
            emit(Added(name=each.name))
        elif key not in was:
            raise Refusal(f"{here[key].name} is aboard already.")
        elif key not in here:
            raise Refusal(f"{each.name} is no longer aboard.")
        else:
            here[key] = _merge(here[key], was[key], each, emit, each.name)
    return list(here.values())


def _words(value: Any) -> str:
    if isinstance(value, bool):
        words = "yes" if value else "no"
    elif isinstance(value, dict):
        words = ", ".join(f"{key.replace('_', ' ')} {_words(value[key])}" for key in sorted(value))
    elif isinstance(value, list):
        words = ", ".join(map(_words, value))
    elif is_dataclass(value):
        words = _words(getattr(value, "name", None) or _figures(value))
    elif isinstance(value, float):
        words = str(value).removesuffix(".0")
    else:
        words = "" if value is None else str(value)
    return words[:_LONGEST_FIGURE]


def _figures(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
