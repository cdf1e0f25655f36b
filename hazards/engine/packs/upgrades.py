"""Bringing a pack that an earlier release wrote up to the present format."""

import tomllib
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any

from common.formats import TooNew, Upgrades, upgrade
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import schema

UPGRADES: Upgrades = {}

# Every pack has had these from the first. One that lacks any of them is faulty, and not old.
_FIRST_KEYS = frozenset(
    {
        *("format", "name", "hazard_rules", "skills", "posts", "occurs", "kinds", "hazards"),
        *("mutiny", "morale", "repair", "wind", "climates", "port", "stores", "wages", "heave_to"),
        *("encounters", "navigation", "short_handed"),
    }
)


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """A table that has been added since is taken from the standard pack."""
    found = data.get("format", 1)
    if type(found) is not int or found < 1:
        raise FaultyFile.at(("format",), "this should be a whole number from 1")
    try:
        data = upgrade(data, what="pack", found=found, present=schema.FORMAT, upgrades=UPGRADES)
    except TooNew as error:
        raise FaultyFile.at(("format",), str(error)) from None
    later = standard_data().keys() - _FIRST_KEYS - data.keys()
    # A pack that extends another gets them from that one.
    added = {} if "extends" in data else {key: deepcopy(standard_data()[key]) for key in later}
    return data | added | {"format": schema.FORMAT}


@cache
def standard_data() -> dict[str, Any]:
    return tomllib.loads(files("hazards").joinpath("packs", "standard.toml").read_text("utf-8"))
