"""Posting by real worker processes, which are killed in the middle of it."""

import pytest
from django.utils import timezone

from tests.club.processes import kill, running
from tests.club.test_celery import Club, database_url
from tests.installations import MANAGE, Installation, wait_for
from tests.voyages.sailing import put_to_sea
from tests.webhooks.posting import connect, days, notable_days
from webhooks.models import Post, Webhook

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture(params=["built in", "celery"])
def start_worker(request, tmp_path, discord):
    with Club(tmp_path) as club:
        if request.param == "celery":
            club.start_redis()
            yield lambda: club.start_worker(concurrency=2, SHIPSLOG_DISCORD_API=discord.api)
        else:
            settings = {"DATABASE_URL": database_url(), "SHIPSLOG_DISCORD_API": discord.api}
            env, log = Installation(tmp_path, **settings).env, tmp_path / "worker.log"
            yield lambda: club.enter_context(running([*MANAGE, "runjobs"], log, env=env))


def test_play_goes_on_while_discord_stalls_and_posts_outlive_the_worker(
    campaign, discord, start_worker
):
    def cut_the_hold_short():
        Post.objects.update(due_at=timezone.now())
        Webhook.objects.update(due_at=timezone.now())

    voyage = put_to_sea(campaign)
    connect(campaign)
    notable_days(voyage, 4)
    discord.faults.extend([None, *["stall"] * 100])
    worker = start_worker()
    wait_for(lambda: cut_the_hold_short() or len(discord.requests) >= 2)
    notable_days(voyage, 3)
    kill(worker)
    discord.faults.clear()

    Webhook.objects.update(held_until=timezone.now())
    start_worker()
    wait_for(lambda: cut_the_hold_short() or len(discord.messages) >= 7)
    assert discord.titles == days(*range(1, 8))
