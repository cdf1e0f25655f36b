"""Why a step or a file was refused, in words that name the place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

Path = tuple[str | int, ...]
MOST_FAULTS = 10

# What one item of a list is called. The rest are rows.
_ITEMS = {"scenarios": "scenario", "steps": "step", "legs": "leg"}


@dataclass(frozen=True, slots=True)
class Fault:
    path: Path
    message: str

    def __str__(self) -> str:
        """Such as `hazards.fire.severity, row 2, dc: Input should be a valid integer`."""
        places: list[str] = []
        keys: list[str] = []
        for part in self.path:
            if isinstance(part, str):
                keys.append(part[:60])
                continue
            of = keys.pop() if keys and keys[-1] in (*_ITEMS, "rows") else ""
            places += [".".join(keys), f"{_ITEMS.get(of, 'row')} {part + 1}"]
            keys = []
        place = ", ".join(filter(None, [*places, ".".join(keys)]))
        return f"{place}: {self.message}" if place else self.message


class FaultyFile(ValueError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(map(str, self.faults[:MOST_FAULTS])))

    @classmethod
    def at(cls, path: Path, message: str) -> "FaultyFile":
        return cls([Fault(path, message)])


def faults_in(error: ValidationError, data: Any = None) -> list[Fault]:
    """Given the `data` that failed, paths keep only the steps that its author wrote."""
    faults = []
    for detail in error.errors(include_url=False, include_input=False):
        match detail["type"]:
            case "unexpected_keyword_argument" | "extra_forbidden":
                message = "there is no such field"
            case "missing":
                message = "this is missing"
            case "dataclass_type" | "dict_type" | "model_attributes_type":
                message = "this should be a table of fields"
            case "union_tag_not_found":
                message = f"{detail['ctx']['discriminator']} is missing"
            case "union_tag_invalid":
                tag, known = detail["ctx"]["tag"], detail["ctx"]["expected_tags"]
                message = f"“{tag[:40]}” is unknown. Choose from {known}"
            case "string_pattern_mismatch" if "a-z" in detail["ctx"]["pattern"]:
                message = "an id is made of small letters, digits, - and _"
            case "string_pattern_mismatch":
                message = "this holds a character that cannot be printed"
            case "less_than_equal":
                message = f"this can be at most {detail['ctx']['le']:,.0f}"
            case "greater_than_equal":
                message = f"this must be at least {detail['ctx']['ge']:,.0f}"
            case "too_short" | "string_too_short":
                message = "this cannot be empty"
            case "too_long":
                message = f"there can be at most {detail['ctx']['max_length']:,} of these"
            case _:
                message = detail["msg"].removeprefix("Value error, ")
        path = tuple(detail["loc"])
        if data is not None:
            missing = path[-1:] if detail["type"] == "missing" else ()
            path = (*_as_written(path[: len(path) - len(missing)], data), *missing)
        faults.append(Fault(path, message))
    return faults


def _as_written(path: Path, data: Any) -> Iterable[str | int]:
    """pydantic also names the branch of each union that it tried."""
    for part in path:
        in_list = isinstance(data, list) and isinstance(part, int)
        if in_list or (isinstance(data, dict) and part in data):
            data = data[part]
            yield part
