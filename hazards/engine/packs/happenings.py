"""The standard happenings, for a pack that has the standard hazards and no happenings for them."""

from dataclasses import replace
from typing import Any

from hazards.engine.packs.defaults import standard_data
from hazards.engine.packs.schema import Hazard, Pack


def with_standard_happenings(pack: Pack) -> Pack:
    standard = standard_data()["hazards"]
    hazards = {
        kind: _filled(hazard, standard[kind]) if kind in standard else hazard
        for kind, hazard in pack.hazards.items()
    }
    return replace(pack, hazards=hazards)


def _filled(hazard: Hazard, standard: dict[str, Any]) -> Hazard:
    """Words that a house has changed are its own, and get no happenings of ours."""
    if hazard.opening != standard["opening"]:
        return hazard
    by_text = {row["text"]: row["happenings"] for row in standard["severity"]["rows"]}
    rows = [
        replace(row, happenings=row.happenings or list(by_text.get(row.text, [])))
        for row in hazard.severity.rows
    ]
    return replace(
        hazard,
        happenings=hazard.happenings or list(standard["happenings"]),
        severity=replace(hazard.severity, rows=rows),
    )
