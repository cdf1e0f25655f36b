"""The rules as they are played, written out from a pack for `hazards/_reference.html`."""

from dataclasses import dataclass

from hazards.engine.packs.schema import Pack
from hazards.engine.state import Options
from hazards.reference import (
    cargo,
    chase,
    company,
    crew,
    hazards,
    lanes,
    long_voyage,
    open_sea,
    ports,
    seasons,
    ships,
    stakes,
    wind,
)
from hazards.reference.parts import ReferenceContext, Section


@dataclass(frozen=True)
class Reference:
    name: str
    sections: list[Section]


def reference(
    pack: Pack, options: Options | None = None, *, for_players: bool = False
) -> Reference:
    """With a voyage's `options`, only the rules that it plays by. Without them, all."""
    reading = ReferenceContext(pack, options, for_players)
    chapters = (
        ships,
        hazards,
        crew,
        wind,
        long_voyage,
        cargo,
        ports,
        open_sea,
        seasons,
        lanes,
        chase,
        company,
        stakes,
    )
    return Reference(
        pack.name, [each for chapter in chapters for each in chapter.sections(reading)]
    )
