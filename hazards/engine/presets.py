"""The nine ships that a GM can start from."""

from dataclasses import dataclass, replace
from typing import Literal

from hazards.engine.ship import ComponentKind, ShipPart, ShipState


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    hands: int
    armour: int
    seaworthiness: int
    passengers: int
    cargo_tons: float
    components: tuple[ShipPart, ...]
    # The sailing rules that her figures were made for.
    sailing: Literal["pace", "wind"] = "pace"

    def ship(self, name: str | None = None) -> ShipState:
        return ShipState(
            name=name or self.name,
            components=[part.copy() for part in self.components],
            armour=self.armour,
            max_armour=self.armour,
            seaworthiness=self.seaworthiness,
            max_seaworthiness=self.seaworthiness,
            usual_hands=self.hands,
        )


def _part(kind: ComponentKind, hp: int, ac: int) -> ShipPart:
    return ShipPart(kind, kind.capitalize(), kind, max_hp=hp, hp=hp, ac=ac)


def _hull(hp: int, threshold: int = 0, ac: int = 15) -> ShipPart:
    return replace(_part("hull", hp, ac), threshold=threshold)


def _helm(hp: int, ac: int = 18) -> ShipPart:
    return _part("helm", hp, ac)


def _sails(hp: int, pace: int, loss: int, step: int) -> ShipPart:
    return replace(_part("sails", hp, 12), pace=pace, pace_loss=loss, loss_step=step)


def _oars(hp: int, pace: int, loss: int, step: int, hands: int) -> ShipPart:
    oars = _part("oars", hp, 12)
    return replace(oars, pace=pace, pace_loss=loss, loss_step=step, hands_needed=hands)


def _weapons(ballistas: int, mangonels: int) -> list[ShipPart]:
    return [
        ShipPart(
            f"{weapon}-{number}", weapon.capitalize() + f" {number}" * (count > 1), "weapon", hp, hp
        )
        for weapon, hp, count in (("ballista", 50, ballistas), ("mangonel", 100, mangonels))
        for number in range(1, count + 1)
    ]


_RAM = ShipPart("ram", "Ram", "weapon", max_hp=100, hp=100, threshold=10, ac=20)

# fmt: off
PRESETS = {
    "rowboat": Preset(
        "Rowboat", hands=2, armour=4, seaworthiness=10, passengers=2, cargo_tons=0.25,
        components=(_hull(50, ac=11), _oars(25, 24, 0, 0, hands=1)),
    ),
    "keelboat": Preset(
        "Keelboat", hands=3, armour=8, seaworthiness=16, passengers=4, cargo_tons=0.5,
        components=(_hull(100, 10), _helm(50, ac=12), _sails(100, 72, 12, 20),
                    _oars(100, 48, 12, 25, hands=1)),
    ),
    "longship": Preset(
        "Longship", hands=40, armour=10, seaworthiness=20, passengers=100, cargo_tons=10,
        components=(_hull(300, 15), _helm(50, ac=16), _sails(100, 120, 24, 25),
                    _oars(100, 48, 12, 25, hands=20)),
    ),
    "sailing-ship": Preset(
        "Sailing ship", hands=30, armour=14, seaworthiness=28, passengers=20, cargo_tons=100,
        components=(_hull(300, 15), _helm(50), _sails(100, 120, 12, 25), *_weapons(1, 1)),
    ),
    "galley": Preset(
        "Galley", hands=80, armour=10, seaworthiness=18, passengers=40, cargo_tons=150,
        components=(_hull(500, 20), _helm(50, ac=16), _sails(100, 96, 24, 25),
                    _oars(100, 72, 12, 25, hands=40), *_weapons(4, 2), _RAM),
    ),
    "warship": Preset(
        "Warship", hands=40, armour=16, seaworthiness=30, passengers=60, cargo_tons=200,
        components=(_hull(500, 20), _helm(50), _sails(100, 96, 24, 25),
                    _oars(100, 48, 12, 25, hands=20), *_weapons(2, 2), _RAM),
    ),
    "knorr": Preset(
        "Knorr", hands=8, armour=12, seaworthiness=24, passengers=6, cargo_tons=20,
        components=(_hull(50), _helm(15), _sails(30, 60, 12, 10)), sailing="wind",
    ),
    "cog": Preset(
        "Cog", hands=12, armour=14, seaworthiness=28, passengers=15, cargo_tons=80,
        components=(_hull(85), _helm(20), _sails(40, 60, 12, 10)), sailing="wind",
    ),
    "trireme": Preset(
        "Trireme", hands=200, armour=8, seaworthiness=13, passengers=10, cargo_tons=5,
        components=(_hull(70), _helm(15), _sails(30, 48, 12, 10), _oars(40, 60, 12, 10, hands=85)),
        sailing="wind",
    ),
}
# fmt: on
