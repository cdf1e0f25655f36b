"""A line of colour for a quiet day.

Every weather has fifteen lines, taken in turn by the day's number, so none comes twice in a
fortnight. Where the turn starts follows from the ship's name, and never from the secret seed.
"""

import tomllib
import zlib
from importlib.resources import files

from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.port import LayInPort
from hazards.engine.events.sailing import WindFound
from voyages.log.types import LogDay

LINES: dict[str, list[str]] = tomllib.loads(
    files("voyages.log").joinpath("colour.toml").read_text("utf-8")
)


def line(day: LogDay, ship_name: str) -> str:
    lines = LINES[_weather(day)]
    return lines[(day.day + zlib.crc32(ship_name.encode())) % len(lines)]


def _weather(day: LogDay) -> str:
    for event in day.events:
        if isinstance(event, LayInPort):
            return "port"
        if isinstance(event, LayAtAnchor):
            return "anchorage"
        if isinstance(event, WindFound):
            if (strength := event.strength) is None:
                return "hard"
            limits = (("calm", 6), ("light", 18), ("fresh", 24))
            return next((weather for weather, most in limits if strength <= most), "hard")
    return "fair"
