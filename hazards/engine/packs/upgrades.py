"""Bringing a pack that an earlier release wrote up to the present format."""

from typing import Any

from common.formats import TooNew, Upgrades, upgrade
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import schema

UPGRADES: Upgrades = {}


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    found = data.get("format", 1)
    if type(found) is not int or found < 1:
        raise FaultyFile.at(("format",), "this should be a whole number from 1")
    try:
        data = upgrade(data, what="pack", found=found, present=schema.FORMAT, upgrades=UPGRADES)
    except TooNew as error:
        raise FaultyFile.at(("format",), str(error)) from None
    return data | {"format": schema.FORMAT}
