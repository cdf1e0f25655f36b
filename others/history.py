"""What the steps that stand have to tell of other ships. Undo therefore needs no help."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from charts.frames import Frame
from charts.models import Map
from hazards.engine.events import Event
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.others import SailSighted
from hazards.engine.route import Spot
from voyages import stored
from voyages.models import EventRow
from voyages.models.history import OTHER_SHIP_KINDS

_PLACING = "step__voyage__placing__"


@dataclass(frozen=True)
class ShipEvent:
    """One event, read only if it is wanted."""

    kind: str
    figures: dict[str, Any]
    format: int
    rules_id: str
    # Its day on the campaign's clock, its voyage, its step's number, and its place in that.
    turn: tuple[int, int, int, int]
    # Of the voyage, and where in it the step ended.
    frame: Frame
    party: Spot

    @property
    def day(self) -> int:
        return self.turn[0]

    @property
    def voyage_id(self) -> int:
        return self.turn[1]

    @property
    def fate(self) -> str:
        """The end that it made of her, if any."""
        if self.kind == PrizeTaken.kind:
            return "taken"
        return "sunk" if self.figures.get("fate") == "sunk" else ""

    @property
    def name(self) -> str:
        """Hers, if it was told to the players."""
        return str(self.figures.get("name" if self.kind == SailSighted.kind else "ship") or "")

    @cached_property
    def event(self) -> Event:
        return stored.event_from_row(self.kind, self.figures, self.format)

    @property
    def pixel(self) -> Spot:
        """Of the other ship, for an event that says where she was."""
        return self.frame.pixels(self.figures["x"], self.figures["y"])

    @property
    def digest(self) -> str:
        """Unlike an id, it survives an export."""
        written = json.dumps([self.figures, [round(miles) for miles in self.party]], sort_keys=True)
        return hashlib.sha256(written.encode()).hexdigest()[:16]


def histories(map: Map) -> dict[str, list[ShipEvent]]:
    """By the key of each ship, oldest first, from every voyage on that map."""
    on_the_map = EventRow.standing(OTHER_SHIP_KINDS).filter(**{f"{_PLACING}map": map})
    rows = on_the_map.values_list(
        *("step__voyage__start_day", "step__day_log__day", "step__voyage", "step__number", "order"),
        *("kind", "figures", "step__format", "step__rules", "step__x", "step__y"),
        *(_PLACING + column for column in ("x", "y", "miles_per_pixel")),
    )
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row[0] + row[1], *row[2:5])):
        start, day, voyage_id, number, order, kind, figures, format, rules_id, x, y, *placing = row
        if key := figures.get("other"):
            turn, where = (start + day, voyage_id, number, order), Frame(map, *placing)
            found[key].append(ShipEvent(kind, figures, format, rules_id, turn, where, (x, y)))
    return dict(found)


def of_kind(kind: type[Event], history: Iterable[ShipEvent]) -> list[ShipEvent]:
    return [each for each in history if each.kind == kind.kind]
