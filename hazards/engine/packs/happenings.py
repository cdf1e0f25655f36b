"""What an older pack gains for the standard hazards and encounters that it has. No roll changes."""

from dataclasses import replace
from typing import Any

from hazards.engine.packs.defaults import from_standard, standard_data
from hazards.engine.packs.schema import Encounters, Hazard, Pack

_STANDARD_ENCOUNTERS = from_standard("encounters", Encounters)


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


def with_playable_encounters(pack: Pack) -> Pack:
    """A table in which any row brings something was written since rows could, and is left alone."""
    if any(row.is_playable for row in pack.encounters.rows):
        return pack
    ours = {(row.name, row.text): row for row in _STANDARD_ENCOUNTERS().rows}
    rows = [
        replace(row, sail=it.sail, place=it.place, place_kind=it.place_kind, sheet=it.sheet)
        for row in pack.encounters.rows
        for it in [ours.get((row.name, row.text), row)]
    ]
    return replace(pack, encounters=replace(pack.encounters, rows=rows))
