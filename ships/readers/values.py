"""Reads single values from JSON and cells, where any value may be of any type."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from hazards.engine import limits
from ships.readers.reading import LIST_ENTRIES, BadFile

NUMBER = r"(?<![\d.,])\d{1,9}(?:,\d{3}){0,3}(?:[.,]\d{1,9})?(?: \d/[1-9]|/[1-9])?(?!\d)"
# Longer prose is not searched, which keeps every pattern quick.
PROSE_LENGTH = 20_000


def at(tree: object, path: str) -> Any:
    """The value under a dotted path, or None wherever the way there is missing."""
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def objects(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list):
        return []
    if len(value) > LIST_ENTRIES:
        raise BadFile(f"The file has a list of more than {LIST_ENTRIES:,} entries.")
    return [each for each in value if isinstance(each, dict)]


def tidy(value: object) -> str:
    """One line with single spaces and nothing invisible, or nothing if the value is not text."""
    if not isinstance(value, str):
        return ""
    text = re.sub("[\u200b\u2060\ufeff]", "", unicodedata.normalize("NFC", value))
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())


def prose(value: object) -> str:
    """Text to search for figures: in lower case, and with 1½ as 1 1/2."""
    text = tidy(value[:PROSE_LENGTH]) if isinstance(value, str) else ""
    text = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[¼½¾])", " ", text))
    return text.replace("\u2044", "/").replace("−", "-").casefold()


def quoted(value: object) -> str:
    text = tidy(str(value)[:200])
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def name_of(value: object, what: str) -> str:
    name = tidy(value)
    if not name:
        raise BadFile(f"{what} has no name.")
    if len(name) > limits.NAME_LENGTH:
        raise BadFile(f"{what} has a name of over {limits.NAME_LENGTH} letters: {quoted(name)}.")
    return name


def number_in(text: str, pattern: str) -> float | None:
    """The number that stands where the pattern has a #."""
    found = re.search(pattern.replace("#", f"({NUMBER})"), text)
    if not found:
        return None
    digits = re.sub(r",(?=\d{3}(?!\d))", "", found[1]).replace(",", ".")
    whole, _, denominator = digits.partition("/")
    *units, last = map(Fraction, whole.split())
    return float(sum(units) + last / int(denominator or 1))


def figure(value: object, what: str, most: float, least: float = 0) -> float | None:
    """A number, or text that starts with one. None where the file gives none."""
    if isinstance(value, str):
        text = prose(value)
        value = number_in(text, r"^[+-]?#(?![,./]\d|[de]\+?\d)")
        if value is None and re.match(r"[+-]?\d", text):
            raise BadFile(f"{what} is {quoted(text)}, which cannot be read as one number.")
        if value and text.startswith("-"):
            value = -value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if not least <= value <= most:
        raise BadFile(f"{what} is {quoted(value)}, and must be from {least:,} to {most:,}.")
    return value


def count(value: object, what: str, most: int, least: int = 0) -> int | None:
    number = figure(value, what, most, least)
    return None if number is None else round(number)
