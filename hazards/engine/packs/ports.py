"""A pack's figures for the shipyard, and for the work that is offered in port."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from hazards.engine import limits
from hazards.engine.limits import Gold, Hands, Hp, Name, Pace, Percent
from hazards.engine.packs.tables import PackDice, Source

MOST_FITTINGS = 30
MOST_OFFERS = 6
Rate = Annotated[Gold, Field(le=100_000)]


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """A component that a yard sells."""

    name: Name
    kind: Literal["helm", "sails", "oars", "weapon", "other"]
    price: Gold
    hp: Annotated[int, Field(ge=1, le=limits.HP)]
    ac: Annotated[int, Field(ge=0, le=100)] = 15
    threshold: Hp = 0
    pace: Pace = 0
    hands_needed: Hands = 0


@dataclass(frozen=True, kw_only=True)
class YardRules:
    components: Annotated[list[Fitting], Field(max_length=MOST_FITTINGS)]
    # A component that is not listed, such as a hull, is valued by the hit point.
    hp_value: Rate
    # A ship is worth this much more for each ton of her cargo room.
    ton_value: Rate
    pays_percent: Percent
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class WorkRules:
    offers: Annotated[int, Field(ge=0, le=MOST_OFFERS)]
    # Work is for one of so many ports, the nearest that the players know.
    ports: Annotated[int, Field(ge=1, le=20)]
    # The part of her cargo room that freight fills.
    freight_percent: PackDice
    # For each 100 miles of the way there: a ton, and a passenger.
    freight_rate: Rate
    fare: Rate
    # Of the pay that those rates come to.
    pay_percent: PackDice
    # She is allowed this much of the time that she would usually take, and some days over.
    time_percent: Annotated[int, Field(ge=1, le=1000)]
    spare_days: PackDice
    source: Source = "house"
