"""Doing a worker's part, in the test's own process."""

from datetime import timedelta

from django.core.management import call_command
from django.db.models import F

from hazards.engine.forecasts.simulation import forecast
from voyages.forecasts.question import QUESTION, TALLIES
from voyages.models import Chunk, Job


def run_jobs():
    call_command("runjobs", once=True)


def let_time_pass():
    """Leases that are held now run out."""
    hour = timedelta(hours=1)
    Chunk.objects.update(held_until=F("held_until") - hour)
    Job.objects.update(started_at=F("started_at") - hour)


def now(job):
    return Job.objects.get(pk=job.pk)


def assert_same_as_unsplit(job):
    job = now(job)
    asked = QUESTION.load(job.details)
    assert job.done
    assert TALLIES.validate_json(job.content) == [
        forecast(asked.pack, case.state, asked.runs, asked.seed, most_days=asked.most_days)
        for case in asked.cases
    ]
