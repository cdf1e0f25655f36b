"""A chase as it stands between two rounds, and what can follow it."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from hazards.engine.limits import Count

ChaseAim = Literal["catch", "flee"]
Gambit = Literal["crowd_sail", "shoals", "drive", "ruse", "lighten"]
GAMBITS: tuple[Gambit, ...] = get_args(Gambit)
# What the GM says has passed between two ships, with no dice.
Word = Literal["alongside", "parley", "she_strikes", "we_strike", "part", "recognised"]
# How the two ships lie once they are together. In "struck" the other ship has given in.
Terms = Literal["", "alongside", "struck"]
# What a fight leaves of the other ship. With "" she still lies there.
ShipFate = Literal["", "let_go", "escaped", "sunk", "struck"]


@dataclass(frozen=True, slots=True)
class Pursuit:
    aim: ChaseAim
    gap: Count
    # Those that have been run.
    rounds: Count = 0
    tried: Annotated[tuple[Gambit, ...], Field(max_length=len(GAMBITS))] = ()
    # What a gambit has added to the round that is being run.
    swing: Annotated[int, Field(ge=-100, le=100)] = 0
