"""Bringing an export that an earlier release wrote up to the present format."""

from contextlib import suppress
from typing import Any

from common.formats import Upgrades, upgrade
from voyages import stored

# For the export's own fields. Steps and plans are upgraded just as they are from the database.
UPGRADES: Upgrades = {}


def upgraded(document: dict[str, Any], version: int) -> dict[str, Any]:
    """Raises TooNew. Whatever has the wrong shape is left as it is, for validation to name."""
    document = upgrade(
        document, what="file", found=version, present=stored.FORMAT, upgrades=UPGRADES
    )
    for voyage in _objects(document.get("voyages")) if version < stored.FORMAT else ():
        for part in ("steps", "plans"):
            for step in _objects(voyage.get(part)):
                _upgrade_in_place(step, version)
        for pending in _objects([voyage.get("pending")]):
            _upgrade_in_place(pending, version)
    return document


def _upgrade_in_place(step: dict[str, Any], version: int) -> None:
    with suppress(LookupError, TypeError, AttributeError):
        step.update(stored.upgraded_step(step, version))


def _objects(items: Any) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
