"""The days to arrival, laid out for an SVG."""

import math
from collections import Counter
from dataclasses import dataclass

from hazards.engine.forecasts.tally import percentile

WIDTH, FLOOR, CEILING = 400, 130, 22
SIDE = 12
MOST_BARS, LEAST_BARS, MOST_LABELS = 40, 7, 8
_ROUND_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250)


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    days: str
    share: float
    # Whether it lies between the 10th and 90th percentiles.
    usual: bool


@dataclass(frozen=True)
class AxisLabel:
    x: float
    text: str


@dataclass(frozen=True)
class Histogram:
    bars: list[Bar]
    labels: list[AxisLabel]
    median: AxisLabel


def histogram(arrivals: Counter[int]) -> Histogram:
    """The slowest run in 200 shares the last bar, so that one stray does not squeeze the rest."""
    early, median, late = (percentile(arrivals, share) for share in (10, 50, 90))
    first, last = min(arrivals), percentile(arrivals, 99.5)
    days_a_bar = math.ceil((last - first + 1) / MOST_BARS)
    used = (last - first) // days_a_bar + 1
    places = max(used, LEAST_BARS)
    start = max(1, first - (places - used) // 2)
    pitch = (WIDTH - 2 * SIDE) / places

    def x(day: float) -> float:
        return round(SIDE + (day - start) / days_a_bar * pitch, 1)

    counts: Counter[int] = Counter()
    for days, runs in arrivals.items():
        counts[first + (min(days, last) - first) // days_a_bar * days_a_bar] += runs
    bars = []
    for low, runs in sorted(counts.items()):
        high = low + days_a_bar - 1
        height = max(1.0, round(runs / max(counts.values()) * (FLOOR - CEILING), 1))
        days_text = f"{low}" if low == high else f"{low} to {high}"
        if low <= last <= high < max(arrivals):
            days_text = f"{low} or more"
        bars.append(
            Bar(
                x=round(x(low) + pitch * 0.08, 1),
                y=round(FLOOR - height, 1),
                width=round(pitch * 0.84, 1),
                height=height,
                days=days_text,
                share=runs / arrivals.total(),
                usual=high >= early and low <= late,
            )
        )
    span = places * days_a_bar
    step = next(step for step in _ROUND_STEPS if span / step <= MOST_LABELS)
    labels = [
        AxisLabel(x(day + 0.5), str(day)) for day in range(start, start + span) if not day % step
    ]
    return Histogram(bars, labels, AxisLabel(x(median + 0.5), str(median)))
