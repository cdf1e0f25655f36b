"""What many runs of a voyage add up to.

A tally holds only whole numbers, so tallies add up to the same in any order and any grouping.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

OUTCOMES = ("arrived", "mutiny", "swamped", "wrecked", "at_sea")
_Z_95 = 1.96


@dataclass(slots=True)
class Tally:
    runs: int = 0
    days_sailed: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)

    # How many runs came to each figure. Days and hull are of the runs that arrived.
    days: Counter[int] = field(default_factory=Counter)
    hull: Counter[int] = field(default_factory=Counter)
    damage: Counter[int] = field(default_factory=Counter)
    hands_lost: Counter[int] = field(default_factory=Counter)
    # By the number of the leg that ends at the port, and what she needed to get there.
    food: dict[int, Counter[int]] = field(default_factory=dict)
    water: dict[int, Counter[int]] = field(default_factory=dict)
    went_short: int = 0
    # By the number of a leg, how many runs came to its end on each day of the voyage.
    reached: dict[int, Counter[int]] = field(default_factory=dict)
    # By another ship's id, how many runs first met her on each day.
    met: dict[str, Counter[int]] = field(default_factory=dict)
    # How many runs came up against a shore, struck one, or were ended by one across her course.
    landfalls: int = 0
    strikes: int = 0
    barred: int = 0

    # Sums over all runs: by component, and then by the name of what did the harm.
    damage_to: Counter[str] = field(default_factory=Counter)
    damage_by: Counter[str] = field(default_factory=Counter)
    quality_by: Counter[str] = field(default_factory=Counter)
    ended_by: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            ours, theirs = getattr(self, each.name), getattr(other, each.name)
            if isinstance(ours, int):
                setattr(self, each.name, ours + theirs)
            elif isinstance(ours, Counter):
                ours.update(theirs)
            else:
                for key, counts in theirs.items():
                    ours.setdefault(key, Counter()).update(counts)

    def chance(self, outcome: str) -> float:
        return self.outcomes[outcome] / self.runs

    def margin(self, outcome: str) -> float:
        """The true chance lies within this of `chance` at least 19 times in 20.

        It reaches to the far end of Wilson's interval, which is not empty when nothing was seen.
        """
        chance, weight = self.chance(outcome), _Z_95**2 / self.runs
        centre = (chance + weight / 2) / (1 + weight)
        half = math.sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs(centre - chance)

    def as_scenario(self, has_land: bool = False) -> dict[str, Any]:
        days = {f"p{share}": percentile(self.days, share) for share in (10, 50, 90)}
        land = {"landfalls": self.landfalls, "strikes": self.strikes, "barred": self.barred}
        return {
            "runs": self.runs,
            **{outcome: self.outcomes[outcome] for outcome in OUTCOMES},
            "days": days if self.days else None,
            "days_sailed": self.days_sailed,
            **(land if has_land else {}),
        }


def percentile(counts: Counter[int], percent: float) -> int:
    """The least figure that `percent` in 100 of the runs did not pass; 0 if there were none."""
    wanted, seen = counts.total() * percent, 0
    for figure in sorted(counts):
        seen += counts[figure]
        if seen * 100 >= wanted:
            return figure
    return 0
