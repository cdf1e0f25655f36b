"""Dice as people write them, and the two sources that throw them."""

import hashlib
import random
import re
from dataclasses import dataclass
from functools import cache
from typing import Protocol

MOST_DICE = 100
MOST_SIDES = 1_000
MOST_PLUS = 10_000

_DASHES = str.maketrans("−–—‐‑", "-----")
_NOTATION = re.compile(
    r"(?:(?P<count>\d{1,9})?\s*d\s*(?P<sides>\d{1,9}|%)(?:\s*(?P<sign>[+-])\s*(?P<plus>\d{1,9}))?"
    r"|\+?(?P<flat>\d{1,9}))",
    re.IGNORECASE,
)


class DiceError(ValueError):
    pass


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def excerpt(text: str) -> str:
    """What was typed, cut down and made safe to quote in a message."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:40])


@dataclass(frozen=True, slots=True)
class Dice:
    """`count`d`sides` + `plus`. With a count of 0 it is a flat number, and needs no roll."""

    count: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        match = _NOTATION.fullmatch(plain_dashes(text).strip())
        if match is None:
            raise DiceError(f"“{excerpt(text)}” is not dice. Write them like 2d6, d20 + 4 or 5.")
        if match["flat"]:
            dice = cls(0, 0, int(match["flat"]))
        else:
            sides = 100 if match["sides"] == "%" else int(match["sides"])
            plus = int(match["sign"] + match["plus"]) if match["plus"] else 0
            dice = cls(int(match["count"] or 1), sides, plus)
            if not 1 <= dice.count <= MOST_DICE:
                raise DiceError(f"Roll between 1 and {MOST_DICE} dice, not {dice.count}.")
            if not 1 <= dice.sides <= MOST_SIDES:
                raise DiceError(f"A die has between 1 and {MOST_SIDES:,} sides, not {sides}.")
        if abs(dice.plus) > MOST_PLUS:
            raise DiceError(f"A number added to dice can be at most {MOST_PLUS:,}.")
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    def check(self, value: int) -> int:
        """`value`, if these dice can show it before anything is added."""
        if not self.count <= value <= self.count * self.sides:
            name = f"A d{self.sides}" if self.count == 1 else f"{self.count}d{self.sides}"
            raise DiceError(f"{name} shows {self.count} to {self.count * self.sides}, not {value}.")
        return value

    def read(self, text: str) -> int:
        """What somebody says these dice showed."""
        digits = text.strip().removeprefix("+").removesuffix("%").strip()
        if not re.fullmatch(r"-?\d{1,9}", plain_dashes(digits)):
            raise DiceError("Type the number that the dice show.")
        if digits in ("00", "000") and (self.count, self.sides) == (1, 100):
            return 100
        return self.check(int(plain_dashes(digits)))


@cache
def die(sides: int) -> Dice:
    return Dice(1, sides)


D100 = die(100)


class Thrower(Protocol):
    def throw(self, day: int, key: str, count: int, sides: int) -> list[int]: ...


class SeededDice:
    """Each roll follows from the seed, the day and the key, so an undone day repeats itself."""

    def __init__(self, seed: str) -> None:
        self.seed = seed

    def throw(self, day: int, key: str, count: int, sides: int) -> list[int]:
        # A hash, because `random` does not promise the same integers in every Python version.
        stream = hashlib.shake_128(f"{self.seed}/{day}/{key}".encode()).digest(8 * count)
        return [
            int.from_bytes(stream[start : start + 8]) % sides + 1
            for start in range(0, len(stream), 8)
        ]


class StreamDice:
    """A fast stream that ignores days and keys, so a forecast tells nothing of the real future."""

    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def throw(self, day: int, key: str, count: int, sides: int) -> list[int]:
        if count == 1:
            return [int(self._next() * sides) + 1]
        return [int(self._next() * sides) + 1 for _ in range(count)]
