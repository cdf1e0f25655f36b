"""Lanes and their traffic."""

from collections.abc import Iterator

from common.measures import distance
from common.words import score
from hazards.engine.presets import PRESETS
from hazards.reference.parts import (
    Entry,
    ReferenceContext,
    ReferenceTable,
    Rule,
    Section,
    on_a_roll,
    ruling,
)


def sections(reading: ReferenceContext) -> Iterator[Section]:
    yield Section("lanes", "Lanes", list(_lanes(reading)))


def _lanes(reading: ReferenceContext) -> Iterator[Entry]:
    table = reading.pack.traffic
    yield Rule(
        reading.whose("ruling", "traffic.die", "traffic.at_least", "traffic.range"),
        f"A lane joins two harbours. A day that ends within {distance(table.range, 1)} of one, and "
        f"not in harbour, brings a sail when {on_a_roll(table)}."
        if table.at_least <= table.die
        else "The dice bring no traffic.",
    )
    yield ruling(
        "She comes from one of its ends, and unless her kind has its own, has that harbour’s "
        "flag and goods. Sail on passes her, unless she is hostile or the ship is cruising. "
        "A ship that goes astray on a cruise steers back for the lane."
    )
    if not reading.for_players:
        yield ReferenceTable(
            reading.whose("ruling", "traffic.rows"),
            "Traffic",
            ("Weight", "Kind", "Built as", "Pace", "Skill", "Hands", "Purse"),
            [
                (
                    row.weight,
                    f"{row.name} (hostile)" if row.hostile else row.name,
                    PRESETS[row.preset].name,
                    distance(row.pace),
                    score(row.skill),
                    row.hands,
                    row.purse,
                )
                for row in table.rows
            ],
        )
