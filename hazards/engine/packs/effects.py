"""The closed set of things that the result of a group check can do."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from hazards.engine.limits import Name, Percent, Text
from hazards.engine.packs.tables import PackDice, with_damage_type


@dataclass(frozen=True, kw_only=True)
class ChangeQuality:
    effect: Literal["quality"]
    amount: Annotated[int, Field(ge=-20, le=20)]
    reason: Text = ""


@dataclass(frozen=True, kw_only=True)
class Boost:
    effect: Literal["boost"]
    dice: PackDice


@dataclass(frozen=True, kw_only=True)
class Damage:
    """To every component, or to the hull and `spread` others."""

    effect: Literal["damage"]
    dice: PackDice
    type: Name = "bludgeoning"
    to: Literal["all", "hull"] = "all"
    spread: PackDice | None = None

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, table: Any) -> Any:
        return with_damage_type(table, "dice", "type")


@dataclass(frozen=True, kw_only=True)
class Loss:
    """A share of the hands, the food or the cargo."""

    effect: Literal["lose_hands", "spoil", "lose_cargo"]
    percent: Percent = 10


@dataclass(frozen=True, kw_only=True)
class Consequence:
    effect: Literal["slow", "astray", "mutiny", "end", "repeat"]


Effect = Annotated[
    ChangeQuality | Boost | Damage | Loss | Consequence, Field(discriminator="effect")
]
