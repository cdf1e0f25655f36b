"""A hold as pages show it."""

import hashlib
from dataclasses import dataclass

from hazards.engine.cargo import TON_PLACES, Lot, in_tons, tons_of


@dataclass(frozen=True)
class Stowage:
    lots: list[Lot]
    room: float

    @property
    def tons(self) -> float:
        return tons_of(self.lots)

    @property
    def free(self) -> float:
        return max(0, round(self.room - self.tons, TON_PLACES))

    @property
    def over(self) -> float:
        return max(0, round(self.tons - self.room, TON_PLACES))


def lot_key(lot: Lot) -> str:
    """For an address or a form. Unlike a place in the list, it never comes to mean another lot."""
    return hashlib.sha256(lot.id.encode()).hexdigest()[:12]


def lot_label(lot: Lot) -> str:
    whose = f", {lot.owner}’s" if lot.owner else ""
    return f"{lot.goods}{whose}{' (secret)' * lot.secret}: {in_tons(lot.tons)}"
