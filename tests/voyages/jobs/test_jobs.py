import pytest

from campaigns.services import create_campaign
from common.refusals import Refusal
from tests.voyages.jobs.inline_worker import assert_same_as_unsplit, let_time_pass, now, run_jobs
from tests.voyages.sailing import put_to_sea
from voyages.forecasts.question import WhatIfs
from voyages.forecasts.services import start_forecast
from voyages.jobs import services, worker
from voyages.models import Chunk, Job


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign)


@pytest.fixture
def job(voyage):
    job = start_forecast(voyage=voyage, runs=300, what_ifs=WhatIfs(captain=True))
    assert job.chunks.count() == 3
    return job


def test_chunks_add_up_to_the_whole(job):
    percents = []
    while worker.work():
        percents.append(now(job).percent)
    assert percents == [33, 66, 100]
    assert_same_as_unsplit(job)
    assert not Chunk.objects.exists()


def test_a_chunk_that_is_done_twice_counts_once(job):
    slow = worker.take_chunk()
    let_time_pass()
    again = worker.take_chunk()
    assert again == slow
    worker.do_chunk(again)
    worker.do_chunk(slow)
    assert now(job).percent == 33
    run_jobs()
    worker.do_chunk(slow)
    assert_same_as_unsplit(job)


def test_a_chunk_in_hand_is_given_to_nobody_else(job):
    assert [worker.take_chunk().number for _ in range(3)] == [0, 1, 2]
    assert worker.take_chunk() is None


def test_a_job_is_finished_though_its_last_worker_died_before_adding_up(job):
    while chunk := worker.take_chunk():
        worker.do_chunk(chunk)
    assert now(job).running
    run_jobs()
    assert_same_as_unsplit(job)


def test_a_chunk_that_keeps_killing_workers_fails_its_job_until_it_is_retried(job):
    for _ in range(worker.MOST_ATTEMPTS):
        assert worker.take_chunk().number == 0
        let_time_pass()
    run_jobs()
    assert now(job).failed
    assert "worker stopped" in now(job).fault
    services.retry(job=now(job))
    run_jobs()
    assert_same_as_unsplit(job)


def test_an_error_fails_the_job_and_is_logged_but_not_shown(job, caplog):
    Job.objects.update(details=job.details | {"cases": "a secret"})
    run_jobs()
    assert now(job).failed
    assert "a secret" in caplog.text
    assert "a secret" not in now(job).fault


def test_a_cancelled_job_stops_and_can_be_carried_on(job):
    worker.work()
    services.cancel(job=job)
    assert not worker.work()
    assert now(job).percent == 33
    services.retry(job=now(job))
    run_jobs()
    assert_same_as_unsplit(job)


def test_a_job_is_stalled_only_while_no_worker_has_it(job):
    assert not job.stalled
    let_time_pass()
    assert now(job).stalled
    worker.take_chunk()
    assert not now(job).stalled


def test_a_campaign_runs_one_forecast_at_a_time(job, campaign):
    consort = put_to_sea(campaign)
    with pytest.raises(Refusal, match="one forecast at a time"):
        start_forecast(voyage=consort)
    services.cancel(job=job)
    start_forecast(voyage=consort)
    with pytest.raises(Refusal, match="one forecast at a time"):
        services.retry(job=now(job))


def test_neither_a_pdf_nor_another_table_waits_for_a_long_forecast(job, voyage, gm):
    worker.work()
    pdf = services.start_pdf(voyage=voyage, for_gm=True, fingerprint="a")
    other = start_forecast(voyage=put_to_sea(create_campaign(gm=gm, name="Next door")), runs=100)
    assert [worker.take_chunk().job for _ in range(3)] == [pdf, other, job]


def test_a_pdf_is_reused_until_its_fingerprint_changes(voyage, django_assert_num_queries):
    first = services.start_pdf(voyage=voyage, for_gm=True, fingerprint="a")
    players = services.start_pdf(voyage=voyage, for_gm=False, fingerprint="a")
    run_jobs()
    with django_assert_num_queries(1):
        again = services.start_pdf(voyage=voyage, for_gm=True, fingerprint="a")
    assert again == first != players
    assert again.content.startswith(b"%PDF")
    newer = services.start_pdf(voyage=voyage, for_gm=True, fingerprint="b")
    assert set(Job.objects.all()) == {players, newer}


def test_a_job_that_is_dropped_while_in_hand_does_no_harm(job, voyage):
    chunk = worker.take_chunk()
    services.cancel(job=job)
    newer = start_forecast(voyage=voyage, runs=100)
    worker.do_chunk(chunk)
    run_jobs()
    assert_same_as_unsplit(newer)
