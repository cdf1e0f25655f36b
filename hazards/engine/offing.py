"""The other ships of one day, as it goes by."""

from dataclasses import dataclass, field

from hazards.engine.others import OtherShip
from hazards.engine.timetables import Passage


@dataclass(slots=True)
class Offing:
    # Each as she lies at dawn, with no more of her timetable than the day takes.
    ships: list[OtherShip]
    met_yesterday: tuple[str, ...]
    in_port: bool
    # By id, those who have the scent. None until her own run is known.
    hunts: dict[str, Passage] | None = field(default=None)
    # The names of those from whom only land keeps it.
    baffled: list[str] = field(default_factory=list)
    # The time of day at which she stopped for one.
    until: float = 1
