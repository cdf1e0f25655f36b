"""The figures that every kind of sheet must give."""

from collections.abc import Iterable

from ships.readers.reading import BadFile
from ships.readers.values import count

MOST_SCORE = MOST_LEVEL = 30


def score_of(value: object, ability: str) -> int:
    if (score := count(value, f"The {ability} score", MOST_SCORE, least=1)) is None:
        raise BadFile(f"The sheet has no {ability} score. Fill it in, and save the sheet again.")
    return score


def level_of(class_levels: Iterable[object]) -> int:
    level = sum(count(each, "A class's level", MOST_LEVEL) or 0 for each in class_levels)
    if not 1 <= level <= MOST_LEVEL:
        raise BadFile(f"The character needs a class, and from 1 to {MOST_LEVEL} levels in all.")
    return level
