"""What an older pack has for a table that was added after it was written."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


def from_standard(key: str, table: type[T]) -> Callable[[], T]:
    """A default factory, which gives the standard pack's table of that name."""
    return cache(lambda: TypeAdapter(table).validate_python(standard_data()[key]))


@cache
def standard_data() -> dict[str, Any]:
    return tomllib.loads(files("hazards").joinpath("packs", "standard.toml").read_text("utf-8"))
