"""A line of colour for a quiet day.

Every weather has at least fifteen lines, so none comes twice in a fortnight.
"""

import tomllib
from importlib.resources import files

from hazards.engine.events import Event
from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.port import LayInPort
from hazards.engine.events.sailing import WindFound
from voyages.log.telling import Telling
from voyages.log.types import LogDay

LINES: dict[str, list[str]] = tomllib.loads(
    files("voyages.log").joinpath("colour.toml").read_text("utf-8")
)


def line(day: LogDay, ship_name: str) -> str:
    telling = day.telling or Telling(day.day, ship_name, day.events)
    return telling.pick(LINES[_weather(telling.events)])


def _weather(events: list[Event]) -> str:
    for event in events:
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
