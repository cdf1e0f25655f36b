import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    target: str
    measured: str
    basis: str
    met: bool


def ratio(what: str, seconds: float, yardstick: float, most: float, places: int = 2) -> Figure:
    times = seconds / yardstick
    basis = f"{duration(seconds)} against {duration(yardstick)}"
    return Figure(what, f"at most {most}×", f"{times:.{places}f}×", basis, times <= most)


def duration(seconds: float) -> str:
    unit, size = (
        ("s", 1) if seconds >= 0.9995 else ("ms", 1e-3) if seconds >= 1e-4 else ("µs", 1e-6)
    )
    return f"{seconds / size:.3g} {unit}"


def medians(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """Each trial gives its seconds. They take turns, so that a slow spell falls on all alike."""
    taken = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*taken, strict=True)]


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
