"""Shallow copies of dataclasses. A forecast copies a state for each run, and `replace` is slow."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def shallow_copy(value: T) -> T:
    kind: type = type(value)
    copy: T = kind(*_all_fields(kind)(value))
    return copy


@cache
def _all_fields(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(each.name for each in fields(kind)))
