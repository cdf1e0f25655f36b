"""Small turns of phrase."""

import re
from fractions import Fraction

from django.contrib.humanize.templatetags.humanize import apnumber

from hazards.engine.state import Effort

EFFORTS: dict[Effort, str] = {
    "steady": "Sail steady",
    "press": "Press on",
    "careful": "Go carefully",
}
QUARTERS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}
POINTS = {
    "head": "on the bow",
    "half": "on the beam",
    "quarter": "on the quarter",
    "before": "astern",
}
STATUSES = {
    "at_sea": "At sea",
    "at_anchor": "At anchor",
    "in_port": "In port",
    "mutiny": "Mutiny",
    "swamped": "Swamped",
    "wrecked": "Wrecked",
    "arrived": "Arrived",
    "seized": "Seized",
    "sold": "Sold",
    "called_off": "Called off",
}


def count(number: float, noun: str) -> str:
    whole = round(number)
    return f"{apnumber(whole) if 0 < whole < 10 else f'{whole:,}'} {noun}{'s' * (whole != 1)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """The text as a sentence, with a full stop if its writer gave it none."""
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def is_unnamed(place: str) -> bool:
    return bool(re.fullmatch(r"Waypoint \d+", place))


def spoken(place: str) -> str:
    """A waypoint's number is for the chart, and is not read aloud."""
    return "a point on the chart" if is_unnamed(place) else place


def part(name: str) -> str:
    """ "the hull", but "Ballista 2" and "Old Growler"."""
    return f"the {name.lower()}" if name.isalpha() else name


def percent(chance: float | Fraction) -> str:
    """To a tenth, and never 0% or 100% for what is not certain."""
    text = f"{float(chance) * 100:.1f}".removesuffix(".0")
    if 0 < chance < 1 and text in ("0", "100"):
        return "<0.1%" if text == "0" else ">99.9%"
    return f"{text}%"
