"""The other ships in the days that a forecast plays."""

from collections.abc import Sequence

from hazards.engine import timetables
from hazards.engine.others import OtherShip, OtherShips, Stint
from hazards.engine.packs.schema import Pack
from hazards.engine.rules.other_ships import within_reach
from hazards.engine.state import State


class Shipping:
    """A timetable is the same in every run, so each day's is worked out once."""

    def __init__(self, stints: Sequence[Stint]) -> None:
        self._stints = stints
        self._days: dict[int, list[OtherShip]] = {}

    def near(self, pack: Pack, state: State) -> OtherShips:
        """For her coming day."""
        if (day := state.day + 1) not in self._days:
            self._days[day] = [
                timetables.on_day(it.ship, day)
                for it in self._stints
                if it.begins <= day and (it.ends is None or day < it.ends)
            ]
        return tuple(within_reach(pack, state, self._days[day]))
