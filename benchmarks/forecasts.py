"""The engine alone, and split across Celery workers."""

import random
import sys
import time
import timeit
from collections.abc import Iterator

from django.conf import settings
from django.test import override_settings

from benchmarks import fleet
from benchmarks.figures import Figure, duration, medians, ratio, timed
from benchmarks.site import installation
from hazards.engine.forecasts.simulation import forecast
from tests.club.processes import is_listening, running
from tests.installations import free_port, wait_for
from voyages.forecasts.services import start_forecast
from voyages.models import Job, Voyage

CALLS = 200_000
# Enough that looking for the result ten times a second adds about 1% to its time.
RUNS = 12_000


def simulated_day() -> Iterator[Figure]:
    """Processor time for whole passages, setting up and tallying included, for each day sailed."""
    head = fleet.passage().last_step

    def day() -> float:
        start = time.process_time()
        tally = forecast(head.pack, head.state, 500, "benchmark")
        return (time.process_time() - start) / tally.days_sailed

    def call() -> float:
        timer = timeit.Timer(
            "random.randint(1, 20)", timer=time.process_time, globals={"random": random}
        )
        return timer.timeit(CALLS) / CALLS

    yield ratio("A simulated day, against `random.randint(1, 20)`", *medians(7, day, call), 100)


def two_workers() -> Iterator[Figure]:
    """From starting a job to its result, through Redis and a worker of one process or two."""
    voyage, port, log = fleet.passage(), free_port(), settings.DATA_DIR / "workers.log"
    url = f"redis://127.0.0.1:{port}/0"

    def on(workers: int) -> float:
        command = [sys.executable, "-m", "celery", "--app", "shipslog.celery", "worker"]
        with running(
            [*command, "--concurrency", workers], log, env=installation(REDIS_URL=url).env
        ):
            _forecast(voyage, runs=1000)  # Until every process has started and read the rules.
            return timed(lambda: _forecast(voyage, RUNS))

    redis = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(redis, log, cwd=settings.DATA_DIR), override_settings(REDIS_URL=url):
        wait_for(lambda: is_listening(port))
        one, two = medians(3, lambda: on(1), lambda: on(2))
    basis = f"{duration(two)} against {duration(one)}"
    what = "A forecast’s speed on two workers, against one"
    yield Figure(what, "at least 1.7×", f"{one / two:.2f}×", basis, one / two >= 1.7)


def _forecast(voyage: Voyage, runs: int) -> None:
    job = Job.objects.filter(pk=start_forecast(voyage=voyage, runs=runs, seed="benchmark").pk)
    wait_for(lambda: not job.filter(status=Job.Status.RUNNING).exists())
    if not job.get().done:
        raise RuntimeError((settings.DATA_DIR / "workers.log").read_text())
