from datetime import timedelta

import pytest
from django.utils import timezone

from tests.voyages.sailing import put_to_sea
from tests.webhooks.mock_discord import MockDiscord
from tests.webhooks.posting import connect
from voyages.jobs.worker import work
from webhooks.models import Webhook
from webhooks.services.delivery import REVIEW_EVERY


@pytest.fixture
def discord(settings):
    mock = MockDiscord()
    settings.DISCORD_API = mock.api
    yield mock
    mock.stop()
    assert mock.breaches == []


@pytest.fixture
def wait(monkeypatch):
    """Lets time pass on a clock that otherwise stands still, with a worker running throughout."""
    now = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: now)

    def wait(**span):
        nonlocal now
        end = now + timedelta(**span or {"minutes": 2})
        while True:
            while work():
                pass
            if now == end:
                return
            moments = Webhook.objects.values_list("due_at", "held_until", "reviewed_at")
            ahead = [at for *some, read in moments for at in (*some, read + REVIEW_EVERY)]
            now = min(at for at in (*ahead, end) if at and at > now)

    return wait


@pytest.fixture
def voyage(campaign, discord, wait):
    """She has set out, and her notable days are posted from now on."""
    voyage = put_to_sea(campaign)
    connect(campaign)
    wait()
    return voyage
