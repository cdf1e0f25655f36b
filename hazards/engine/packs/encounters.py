"""What an encounter brings besides its words."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from hazards.engine import limits
from hazards.engine.cargo import Tons
from hazards.engine.limits import Name
from hazards.engine.packs.tables import PackDice

Days = Annotated[int, Field(ge=-limits.HAZARD_DAYS, le=limits.HAZARD_DAYS)]


@dataclass(frozen=True, kw_only=True)
class CostOrGift:
    """What the GM's sheet opens with. A cost is negative."""

    # To the hull.
    damage: PackDice | None = None
    hands: Annotated[int, Field(ge=-limits.HANDS, le=limits.HANDS)] | None = None
    quality: limits.Quality | None = None
    gold: Annotated[float, Field(ge=-limits.GOLD, le=limits.GOLD)] | None = None
    # For everybody aboard.
    food_days: Days | None = None
    water_days: Days | None = None
    goods: Name | None = None
    tons: Tons | None = None

    def __post_init__(self) -> None:
        if (self.goods is None) != (self.tons is None):
            raise ValueError("give both “goods” and “tons”, or neither")
