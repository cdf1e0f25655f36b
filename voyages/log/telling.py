"""What a day's story is told from, and how it chooses among ways to say a thing."""

import re
import tomllib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from typing import TypeVar

from hazards.engine.events import Event
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Pack
from voyages.log.words import capital

T = TypeVar("T")

PHRASES: dict[str, list[str]] = tomllib.loads(
    files("voyages.log").joinpath("phrases.toml").read_text("utf-8")
)


@dataclass(frozen=True, slots=True)
class Telling:
    """It is the same for the GM as for the players, so the GM can read any day out."""

    day: int = 0
    # Anything that the players know and that never changes. Never the voyage's seed.
    salt: str = ""
    # Those that the players may see.
    events: list[Event] = field(default_factory=list)
    pack: Pack = field(default_factory=partial(built_in, "standard"), repr=False)
    # The digest of that pack's stored copy.
    rules_id: str = ""

    def pick(self, choices: Sequence[T], topic: str = "") -> T:
        """They are taken in turn by the day, so days that follow each other differ."""
        return choices[(self.day + zlib.crc32(f"{self.salt}{topic}".encode())) % len(choices)]

    def phrase(self, topic: str, **names: str) -> str:
        return filled(self.pick(PHRASES[topic], topic + names.get("who", "")), **names)


def filled(text: str, **names: str) -> str:
    """Braces that name nothing stay as they are, because a house pack may hold any text."""

    def name(found: re.Match[str]) -> str:
        words = names.get(found[2], f"{{{found[2]}}}")
        return words if found[1] is None else found[1] + capital(words)

    return re.sub(r"(^|[.!?] )?\{(\w+)\}", name, text)
