"""How an import's preview shows a ship: each figure, and whether the file or a preset gave it."""

from dataclasses import dataclass
from typing import NamedTuple

from hazards.engine.presets import PRESETS
from hazards.engine.ship import Component
from ships.readers import ReadShip


class Figure(NamedTuple):
    value: float
    borrowed: bool


@dataclass(frozen=True, slots=True)
class Preview:
    read: ReadShip

    @property
    def preset(self) -> str:
        return PRESETS[self.read.preset].name.lower()

    @property
    def figures(self) -> dict[str, Figure]:
        read, ship, crew = self.read, self.read.sheet.ship, self.read.sheet.crew
        return {
            label: Figure(value, name in read.borrowed)
            for label, name, value in (
                ("Miles a day", "pace", read.pace),
                ("Hands", "hands", crew.hands),
                ("Quality", "quality", crew.base_quality),
                ("Armour", "armour", ship.armour),
                ("Seaworthiness", "seaworthiness", ship.seaworthiness),
                ("Berths", "berths", read.berths),
                ("Cargo, tons", "cargo_tons", read.cargo_tons),
            )
        }

    @property
    def borrowed(self) -> list[str]:
        """All that the preset gave, in words."""
        words = [label for label, figure in self.figures.items() if figure.borrowed]
        for part, whole, figures in self.components:
            if whole:
                words.append(part.name)
            elif any(figure.borrowed for figure in figures.values()):
                words.append(f"{part.name}, in part")
        return words

    @property
    def components(self) -> list[tuple[Component, bool, dict[str, Figure]]]:
        borrowed = self.read.borrowed
        names = ("max_hp", "threshold", "ac", "pace", "pace_loss", "hands_needed")
        return [
            (
                part,
                part.id in borrowed,
                {n: Figure(getattr(part, n), f"{part.id}.{n}" in borrowed) for n in names},
            )
            for part in self.read.sheet.ship.components
        ]
