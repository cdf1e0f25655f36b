"""A chase, and what passes between two ships once they are together."""

from typing import Annotated, Literal

from pydantic import Field

from hazards.engine.cargo import MOST_LOTS
from hazards.engine.events.base import (
    ChartMark,
    GmOnly,
    Number,
    Public,
    PublicEvent,
    TellsDc,
    Whole,
    Words,
)
from hazards.engine.pursuit import GAMBITS, ChaseAim, Gambit, ShipFate, Word
from hazards.engine.ship import ComponentKind


class WithOther(PublicEvent):
    """It concerns the ship that she has stopped for."""

    other: GmOnly[Words]
    # Blank unless the players know who she is.
    ship: Public[Words]

    @property
    def caught_her(self) -> bool:
        """She was run down, or made to strike, or sunk."""
        return False


class ChaseBegan(WithOther, kind="chase_began"):
    aim: Public[ChaseAim]

    def headline(self) -> str:
        return "A chase"

    def reason_to_stop(self) -> str:
        return "a chase is on"


class GambitTried(PublicEvent, kind="gambit"):
    gambit: Public[Gambit]
    # Blank for a vacant post, or where nobody rolls.
    officer: Public[Words]
    passed: Public[bool]


class ChaseRoundRun(PublicEvent, kind="chase_round"):
    aim: Public[ChaseAim]
    round: Public[Whole]
    ours: Public[Whole]
    theirs: TellsDc[Whole]
    before: Public[Whole]
    gap: Public[Whole]


class ChaseEnded(WithOther, kind="chase_ended"):
    aim: Public[ChaseAim]
    outcome: Public[Literal["alongside", "escaped"]]
    by: Public[Literal["gap", "night", "ruling"]]
    gap: Public[Whole]
    rounds: Public[Whole]
    gambits: Public[Annotated[list[Gambit], Field(max_length=len(GAMBITS))]]
    # The GM's words for a ruling.
    text: Public[Words] = ""

    @property
    def caught_her(self) -> bool:
        return (self.aim, self.outcome) == ("catch", "alongside")

    def chart_mark(self) -> ChartMark:
        return ChartMark("incident", "A chase")


class Spoke(WithOther, kind="spoke"):
    word: Public[Word]

    @property
    def caught_her(self) -> bool:
        return self.word == "she_strikes"

    def headline(self) -> str:
        return {"parley": "A parley", "we_strike": "Colours struck"}.get(self.word, "")


class OtherShipFared(WithOther, kind="other_fared"):
    """Her half of an incident. The figures are what it changed, and not what she has left."""

    fate: Public[ShipFate]
    damage: Public[dict[ComponentKind, Whole]]
    hands_lost: Public[Whole]
    # Those of her hands who came aboard.
    survivors: Public[Whole]
    # What came out of her. Coin and tons are negative where she gained them.
    gold: GmOnly[Number]
    tons: GmOnly[Annotated[dict[Words, Number], Field(max_length=2 * MOST_LOTS)]]

    @property
    def caught_her(self) -> bool:
        return self.fate in ("struck", "sunk")
