"""Numbers and lists as they are written in a sentence."""

from collections.abc import Iterable


def signed(number: int) -> str:
    """A bonus, which has a sign even at +0."""
    return f"{number:+}".replace("-", "−")


def score(number: int) -> str:
    """A figure such as crew quality, which has no sign at 0."""
    return signed(number) if number else "0"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
