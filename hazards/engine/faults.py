"""Why a step or a file was refused, in words that name the place."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

Path = tuple[str | int, ...]
MOST_FAULTS = 10


class Refusal(Exception):
    """The rules do not allow this step. The message says why."""


@dataclass(frozen=True, slots=True)
class Fault:
    path: Path
    message: str

    def __str__(self) -> str:
        """Such as `hazards.fire.severity, row 2, dc: Input should be a valid integer`."""
        place = ""
        after_row = False
        for part in self.path:
            if isinstance(part, int):
                place = f"{place.removesuffix('.rows')}, row {part + 1}"
            else:
                place += (", " if after_row else ".") + part[:60]
            after_row = isinstance(part, int)
        return f"{place.lstrip('., ')}: {self.message}" if place else self.message


class FaultyFile(ValueError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(map(str, self.faults[:MOST_FAULTS])))


def faults_in(error: ValidationError) -> list[Fault]:
    faults = []
    for detail in error.errors(include_url=False, include_input=False):
        match detail["type"]:
            case "unexpected_keyword_argument" | "extra_forbidden":
                message = "there is no such field"
            case "missing":
                message = "this is missing"
            case "union_tag_invalid":
                tag, known = detail["ctx"]["tag"], detail["ctx"]["expected_tags"]
                message = f"“{tag[:40]}” is unknown. Choose from {known}"
            case "string_pattern_mismatch" if "a-z" in detail["ctx"]["pattern"]:
                message = "an id is made of small letters, digits, - and _"
            case "string_pattern_mismatch":
                message = "this holds a character that cannot be printed"
            case _:
                message = detail["msg"].removeprefix("Value error, ")
        faults.append(Fault(tuple(detail["loc"]), message))
    return faults
