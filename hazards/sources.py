"""Whose each table of a pack is: a built-in pack's, or the house's own."""

from typing import Any

from hazards.engine.packs import BUILT_IN, built_in, pack_data, pack_from
from hazards.engine.packs.schema import Pack


def with_sources(pack: Pack) -> Pack:
    """Whatever a table claims, it has the source of the built-in one it matches, if any."""
    data = pack_data(pack)
    _label(data, [pack_data(built_in(name)) for name in BUILT_IN])
    return pack_from(data)


def _label(table: dict[str, Any], originals: list[dict[str, Any]]) -> None:
    if _has_source(table):
        same = [original for original in originals if _own(original) == _own(table)]
        table["source"] = same[0]["source"] if same else "house"
    for key, value in table.items():
        # Skills are names by id, and one of them might be called "source".
        if isinstance(value, dict) and key != "skills":
            _label(value, [original[key] for original in originals if key in original])


def _has_source(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("source"), str)


def _own(table: dict[str, Any]) -> dict[str, Any]:
    """Its figures, without the tables inside it that answer for themselves."""
    return {key: it for key, it in table.items() if key != "source" and not _has_source(it)}
