"""The record of one roll."""

from dataclasses import dataclass, field
from typing import Literal

from hazards.engine.dice import Dice

Edge = Literal["", "advantage", "disadvantage"]
# The post of a roll that the GM has called for, and how its key begins if its DC is a secret.
CALLED = "called"
SECRETLY_CALLED = f"{CALLED}.secret"


@dataclass(slots=True)
class Roll:
    """One roll, asked for or made. `value` is what the dice show, before any modifier."""

    key: str
    count: int
    sides: int
    plus: int = 0
    value: int | None = None
    faces: list[int] = field(default_factory=list)
    typed: bool = False
    # The officer whose player answered, or "" for the GM.
    by: str = ""

    # The rest is set only where somebody makes a check. A vacant post has no total, and fails.
    post: str = ""
    post_name: str = ""
    officer: str = ""
    officer_name: str = ""
    skill: str = ""
    bonus: int = 0
    modifier: int = 0
    edge: Edge = ""
    # A d20 must reach its target; a d100 must not pass it.
    target: int | None = None
    total: int | None = None
    passed: bool | None = None
    vacant: bool = False
    may_stand_in: bool = False
    # The hazard's name, in a group check.
    hazard: str = ""
    # Set only for dice that `count`, `sides` and `plus` cannot describe, such as 1d8+2d6.
    formula: str = ""
    # What each face of the die stands for, where it picks a component.
    among: list[str] = field(default_factory=list)
    # Dice that a player added, such as "1d4", and what they came to. The total includes that.
    added: str = ""
    added_total: int = 0

    @property
    def dice(self) -> Dice:
        return Dice.parse(self.formula) if self.formula else Dice(self.count, self.sides, self.plus)


def combined(*edges: Edge) -> Edge:
    """Advantage and disadvantage cancel, however many there are of each."""
    given: set[Edge] = {edge for edge in edges if edge}
    return given.pop() if len(given) == 1 else ""


def succeeds(roll: int, chance: int) -> bool:
    """Of a percentile skill roll, on which 1-5 always succeeds and 96-100 always fails."""
    return roll <= 5 or roll <= min(chance, 95)
