"""Aims and counters where they meet other ships, recaps and Discord."""

from hazards.engine.commands import EndChase, GiveChase
from recaps.queries import wording
from tests.aims.stakes import aim, counter, plan, press, values
from tests.company import fleet
from tests.others.sea import eastward, listed, put, spot
from tests.recaps.sessions import end
from tests.voyages.sailing import order, post, resolve
from tests.webhooks.conftest import discord, wait  # noqa: F401 (fixtures)
from tests.webhooks.posting import connect


def test_a_prize_meets_an_aim_and_raises_a_wrath_that_sends_out_a_hunter(as_gm, campaign):
    voyage = eastward(campaign, pause="never")
    trader, wolf = put(voyage, (60, 0)), put(voyage, (50, 70), name="Wolf", pace=30)
    post(as_gm, voyage, "aim-new", dialog=True, name="Take her", quarry=trader.key)
    wrath = counter(voyage := fleet.fresh(voyage), with_prizes=True)
    orders = {"then": "ship", "ship": wolf.key, "ship_orders": "hunt"}
    plan(as_gm, voyage, when="counter", counter=wrath.pk, value=1, **orders)
    order(voyage)
    resolve(voyage, response="hail")
    order(voyage, GiveChase(aim="catch"))
    assert "Its terms are met." not in as_gm.get(voyage.get_absolute_url()).text
    order(voyage, EndChase(outcome="alongside"))
    assert "Its terms are met." in as_gm.get(voyage.get_absolute_url()).text

    fleet.capture(voyage, "Marigold")
    assert (values(voyage), listed(voyage, "Wolf").at_sea.hunts) == ([1], True)
    fleet.order(voyage)
    assert spot(voyage, "Wolf") != (50, 70)
    fleet.undo(voyage)
    fleet.undo(voyage)
    assert (values(voyage), listed(voyage, "Wolf").at_sea.hunts) == ([0], False)
    assert spot(voyage, "Wolf") == (50, 70)


def test_a_known_aim_is_told_in_discord_and_the_recap(as_gm, campaign, discord, wait):  # noqa: F811
    voyage = eastward(campaign)
    known, secret = aim(voyage, reward=500), aim(voyage, "Betray them", secret=True)
    connect(campaign)
    wait()
    order(voyage)
    press(as_gm, voyage, done=secret)
    press(as_gm, voyage, done=known)
    order(voyage)
    wait()
    recap = wording(end(campaign)).text
    for told in (" ".join(discord.texts), recap):
        assert ("“Bring the bark” was done" in told, "Betray" in told) == (True, False)
    assert "500 gp for “Bring the bark”" in recap
