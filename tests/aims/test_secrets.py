"""Secret aims, counters and plans change no byte that players get, and wake none of their pages."""

import pytest

from aims import services
from campaigns.models import Campaign
from hazards.engine.state import Options
from tests.aims.stakes import aim, back, bound_for_tern, counter, forward, plan, press
from tests.voyages.sailing import order, post
from tests.voyages.test_secrets import (  # noqa: F401 (fixtures)
    assert_same,
    roll_out,
    seen,
    ship,
    tokens,
    world,
)


def wakings(campaign):
    return Campaign.objects.get(pk=campaign.pk).player_changes


@pytest.mark.slow
def test_they_change_no_byte(as_gm, world):  # noqa: F811
    def story(secretive):
        def tell(voyage):
            aim(voyage, "Find the wreck", last_day=9, reward=50)
            fame = counter(voyage, "Fame", every=1)
            if secretive:
                plot = aim(voyage, "Betray them", secret=True, last_day=1)
                wrath = counter(voyage, secret=True, every=1)
                later = services.reserve_aim(voyage=voyage, terms=services.Terms(title="Later"))
                at = {"when": "counter", "counter": fame.pk, "then": "move", "moves": wrath.pk}
                plan(as_gm, voyage, **at, value=1, by=2, note="He hears of it")
                plan(as_gm, voyage, when="day", day=9, then="open", opens=later.pk)
            yield
            order(voyage)
            roll_out(voyage)
            if secretive:
                press(as_gm, voyage, up=wrath)
                press(as_gm, voyage, failed=plot)
            yield

        return tell

    plain, secretive = (world(story(it), options=Options(cargo=True)) for it in (False, True))
    assert_same(plain, secretive)
    pages = [page for page in plain[-1].values() if isinstance(page, str)]
    assert any("8 days left" in page and "●○○○○○" in page for page in pages)


def test_they_wake_nobody_until_they_are_known(as_gm, as_stranger, campaign, link):
    voyage = bound_for_tern(campaign)
    before = wakings(campaign)
    plot, wrath = aim(voyage, "Betray them", secret=True), counter(voyage, secret=True)
    services.reserve_aim(voyage=voyage, terms=services.Terms(title="Later"))
    plan(as_gm, voyage, when="counter", counter=wrath.pk, value=1, then="note", note="Soon")
    press(as_gm, voyage, up=wrath)
    back(voyage)
    forward(voyage)
    post(as_gm, voyage, "drop-plan", aim=plot.pk)
    assert wakings(campaign) == before

    post(as_gm, voyage, "counter", wrath.pk, dialog=True, name="Wrath", top=6)
    assert wakings(campaign) == before + 1
    assert "●○○○○○" in as_stranger.get(link.get_absolute_url()).text
    press(as_gm, voyage, up=wrath)
    assert wakings(campaign) == before + 2


def test_of_a_secret_reward_players_see_only_the_coin(as_gm, as_stranger, campaign, link):
    voyage = bound_for_tern(campaign)
    press(as_gm, voyage, done=aim(voyage, "Betray them", secret=True, reward=70))
    page = as_stranger.get(link.get_absolute_url()).text
    assert ("+70 gp" in page, "Betray" in page) == (True, False)
