"""A real Redis and real workers, on the suite's own database."""

import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from celery import signals
from django.db import connection
from django.urls import reverse
from redis import Redis

from shipslog.celery import send_work
from tests.club.processes import is_listening, kill, running
from tests.installations import Installation, free_port, wait_for
from tests.programs import need_program
from tests.voyages.jobs.inline_worker import assert_same_as_unsplit, let_time_pass, now
from tests.voyages.sailing import order, put_to_sea
from voyages.forecasts.services import start_forecast
from voyages.jobs.services import start_pdf
from voyages.models import Job

pytestmark = pytest.mark.django_db(transaction=True)


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Club(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.redis_url = f"redis://127.0.0.1:{self.port}/0"

    def start_redis(self):
        command = [need_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port]
        redis = running([*command, "--save", ""], self.folder / "redis.log", cwd=self.folder)
        process = self.enter_context(redis)
        wait_for(lambda: is_listening(self.port))
        return process

    def start_worker(self, concurrency=1, **settings):
        settings |= {"DATABASE_URL": database_url(), "REDIS_URL": self.redis_url}
        env = Installation(self.folder, **settings).env
        command = [sys.executable, "-m", "celery", "--app", "shipslog.celery", "worker"]
        command += ["--concurrency", concurrency]
        root = Path(__file__).parents[2]
        return self.enter_context(running(command, self.folder / "worker.log", env=env, cwd=root))


@pytest.fixture
def club(tmp_path, settings, transactional_db):
    with Club(tmp_path) as club:
        settings.REDIS_URL = club.redis_url
        yield club


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, miles=6000)


def in_hand(job):
    return job.chunks.filter(done=False, attempts__gt=0)


def test_a_forecast_is_split_across_workers_and_repeated_messages_count_once(club, voyage):
    club.start_redis()
    job = start_forecast(voyage=voyage, runs=1500)
    pdf = start_pdf(voyage=voyage, for_gm=False, fingerprint="a")
    for _ in range(20):
        send_work()
    with Redis.from_url(club.redis_url) as redis:
        wait_for(lambda: redis.llen("shipslog") == 22)
    club.start_worker(concurrency=2)
    wait_for(lambda: in_hand(job).count() == 2)
    wait_for(lambda: not now(job).running and not now(pdf).running)
    assert_same_as_unsplit(job)
    assert now(pdf).content.startswith(b"%PDF")


def test_a_worker_is_killed_in_the_middle_of_a_forecast(club, voyage):
    club.start_redis()
    worker = club.start_worker()
    job = start_forecast(voyage=voyage, runs=1500)
    wait_for(lambda: job.chunks.filter(done=True).exists())

    def caught_with_a_chunk():
        os.killpg(worker.pid, signal.SIGSTOP)
        return in_hand(job).exists() or os.killpg(worker.pid, signal.SIGCONT)

    wait_for(caught_with_a_chunk)
    kill(worker)
    order(voyage)
    assert voyage.day == 1
    assert 0 < now(job).percent < 100

    let_time_pass()
    club.start_worker()
    wait_for(lambda: not now(job).running)
    assert_same_as_unsplit(job)


def test_redis_stops_during_play(club, voyage, as_gm):
    redis = club.start_redis()
    club.start_worker()
    first = start_forecast(voyage=voyage, runs=100)
    wait_for(lambda: now(first).done)
    page = reverse("voyage-forecast", args=[voyage.pk])

    kill(redis)
    order(voyage)
    assert as_gm.post(page, {"runs": 200}).status_code == 302
    order(voyage)
    assert as_gm.get(voyage.get_absolute_url()).status_code == 200
    let_time_pass()
    assert "No worker has this in hand" in as_gm.get(page).text

    club.start_redis()
    # The first forecast is kept until this one has its result.
    wait_for(lambda: not Job.objects.latest("pk").running)
    assert_same_as_unsplit(Job.objects.latest("pk"))
    voyage.refresh_from_db()
    assert voyage.day == 2


def test_a_redis_that_never_answers_holds_nothing_up(club, voyage, caplog):
    club.start_redis().send_signal(signal.SIGSTOP)
    assert start_forecast(voyage=voyage).running
    wait_for(lambda: "Cannot reach Redis" in caplog.text)


def test_a_worker_with_no_redis_url_says_so():
    with pytest.raises(SystemExit, match="Set REDIS_URL"):
        signals.celeryd_init.send(sender="celery@here")
