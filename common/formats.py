"""Stored data carries a format number, and is upgraded to the present format as it is read."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from common.refusals import Refusal

T = TypeVar("T")

# Under each format number, what turns data of that format into data of the next. A format that
# only added fields with defaults needs no entry.
Upgrades = Mapping[int, Callable[[Any], Any]]


class TooNew(Refusal):
    pass


def upgrade(data: T, *, what: str, found: int, present: int, upgrades: Upgrades) -> T:
    if found > present:
        raise TooNew(
            f"This {what} is from a newer version of Shipslog: it has format version {found}, and "
            f"this one reads up to format version {present}. Upgrade Shipslog first."
        )
    for number in range(found, present):
        if number in upgrades:
            data = upgrades[number](data)
    return data
