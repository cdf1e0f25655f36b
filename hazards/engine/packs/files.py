"""Reading and writing rule packs."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import tomli_w
from pydantic import TypeAdapter, ValidationError

from hazards.engine.decoding import decode
from hazards.engine.dice import excerpt
from hazards.engine.faults import FaultyFile, faults_in
from hazards.engine.packs.happenings import with_playable_encounters, with_standard_happenings
from hazards.engine.packs.schema import Pack
from hazards.engine.packs.upgrades import upgraded
from hazards.engine.packs.validation import faults_of

BUILT_IN = ("standard", "open-muster", "none")
MOST_BYTES = 500_000

_PACK = TypeAdapter(Pack)


@cache
def built_in(name: str) -> Pack:
    return read_pack(files("hazards").joinpath("packs", f"{name}.toml").read_text("utf-8"))


def read_pack(toml: str | bytes) -> Pack:
    """The pack in a TOML file, or FaultyFile."""
    if len(toml) > MOST_BYTES:
        raise FaultyFile.at((), f"A pack can be at most {MOST_BYTES // 1000} kB.")
    text = toml if isinstance(toml, str) else decode(toml)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise FaultyFile.at((), "This is nested too deeply to be a pack.") from None
    except ValueError as error:
        # Nobody can see one, and text that is copied from a web page is full of them.
        advice = ". It has no-break spaces: replace them with plain ones" * ("\xa0" in text)
        raise FaultyFile.at((), f"This is not TOML: {error}{advice}") from None
    if not data:
        raise FaultyFile.at((), "This file is empty, or is not text.")
    return pack_from(data)


def pack_from(data: dict[str, Any]) -> Pack:
    """The pack that plain data describes, or FaultyFile."""
    data = upgraded(data)
    if "extends" in data:
        if (base := data.pop("extends")) not in BUILT_IN:
            message = (
                f"“{excerpt(str(base))}” is not one of {', '.join(BUILT_IN)}. "
                "A pack can extend only those, so that there is no loop"
            )
            raise FaultyFile.at(("extends",), message)
        data = _laid_over(pack_data(built_in(base)), data)
    try:
        pack = _PACK.validate_python(data)
    except ValidationError as error:
        raise FaultyFile(faults_in(error, data)) from None
    if faults := list(faults_of(pack)):
        raise FaultyFile(faults)
    return with_playable_encounters(with_standard_happenings(pack))


def pack_data(pack: Pack) -> dict[str, Any]:
    data: dict[str, Any] = _PACK.dump_python(pack, mode="json", exclude_none=True)
    return data


def write_pack(pack: Pack) -> str:
    """The whole pack as TOML. Store packs so: unlike a JSON column, text keeps hazards in order."""
    toml = tomli_w.dumps(pack_data(pack))
    if len(toml.encode()) <= MOST_BYTES:
        return toml
    # With every default, and a heading for each row, a file that was within the limit can pass it.
    data = _PACK.dump_python(pack, mode="json", exclude_defaults=True) | {"format": pack.format}
    return "".join(f"{key}={_inline(value)}\n" for key, value in data.items())


def _inline(value: Any) -> str:
    """TOML at its shortest, which tomli_w cannot write. A pack's keys never need quoting."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={_inline(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",\n".join(map(_inline, value)) + "]"
    # TOML reads any JSON string, except that it needs DEL escaped.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _laid_over(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else, a list included, is replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _laid_over(base[key], value) if both_tables else value
    return merged
