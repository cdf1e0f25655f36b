"""What each kind of job does with a chunk, and with its chunks' results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from voyages.exports.pdf import typeset
from voyages.forecasts import chunks as forecasts
from voyages.models import Job


@dataclass(frozen=True)
class Work:
    do_chunk: Callable[[Job, int], bytes]
    gather: Callable[[list[bytes]], bytes]
    # Far longer than a chunk takes. Each further attempt is given as much again.
    lease: timedelta


def _typeset(job: Job, number: int) -> bytes:
    return typeset(job.voyage_id, job.for_gm)


WORK: dict[str, Work] = {
    Job.Kind.FORECAST: Work(forecasts.play, forecasts.gather, timedelta(seconds=20)),
    Job.Kind.PDF: Work(_typeset, b"".join, timedelta(seconds=60)),
}
