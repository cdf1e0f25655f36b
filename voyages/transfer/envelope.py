"""What every JSON export begins with, and writing one a piece at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from voyages import stored

FORMAT = "shipslog"
VERSION = stored.FORMAT
# The players' copy is never imported, and a field that is added to it troubles no reader.
PLAYERS_VERSION = 1
# More than a voyage comes to with her log, notes, plans and map all at their limits.
FILE_BYTES = 400_000_000

# Sorted, because PostgreSQL does not keep the order of keys.
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


def envelope(copy: str, holds: str) -> dict[str, Any]:
    version = PLAYERS_VERSION if copy == "players" else VERSION
    return {"format": FORMAT, "version": version, "copy": copy, "holds": holds}


def pieces(fields: dict[str, Any]) -> Iterator[str]:
    """An object with a field to a line. An iterator becomes a list with an item to a line."""
    for at, (name, value) in enumerate(fields.items()):
        yield f"{',' if at else '{'}\n{encode(name)}: "
        yield from _items(value) if isinstance(value, Iterator) else [encode(value)]
    yield "\n}"


def _items(items: Iterable[Any]) -> Iterator[str]:
    yield "["
    for at, item in enumerate(items):
        yield ",\n" if at else "\n"
        yield from item if isinstance(item, Iterator) else [encode(item)]
    yield "]"
