"""Play locks a voyage and then her campaign. Nobody who goes the other way may have to wait."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from voyages.jobs import services as jobs
from voyages.models import Job
from voyages.services.lock import locked


@pytest.mark.django_db(transaction=True)
def test_a_job_can_be_asked_for_in_the_middle_of_a_step(voyage):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time, and so no order of locks.")

    def ask():
        try:
            connection.cursor().execute("SET lock_timeout = '5s'")
            return jobs.start(voyage=voyage, kind=Job.Kind.FORECAST, fingerprint="now")
        finally:
            connection.close()

    with ThreadPoolExecutor() as another, locked(voyage, None):
        assert another.submit(ask).result().voyage_id == voyage.pk
