"""A GM connects Discord, tests it, and watches the posts go through a refusal."""

from playwright.sync_api import expect

from tests.browser.looks import assert_sound
from tests.voyages.sailing import put_to_sea
from tests.webhooks.conftest import discord, wait  # noqa: F401
from tests.webhooks.mock_discord import ADDRESS, TOKEN, error
from tests.webhooks.posting import days, notable_days


def test_connecting_and_watching_the_posts(campaign, gm_page, discord, wait):  # noqa: F811
    page, voyage = gm_page, put_to_sea(campaign)
    page.goto(f"/campaigns/{campaign.pk}/settings/")
    page.get_by_role("link", name="Connect Discord").click()
    page.get_by_label("Webhook URL").fill("https://discord.com/channels/1/2")
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_text("That is a link to a channel")).to_be_visible()
    page.get_by_label("Webhook URL").fill(ADDRESS)
    page.get_by_role("button", name="Connect").click()
    page.get_by_role("button", name="Post notable days").click()
    page.get_by_role("button", name="Send a test message").click()
    outbox = page.locator("#outbox")
    expect(outbox).to_contain_text("A test message waiting")
    assert TOKEN not in page.content() + page.evaluate("JSON.stringify({ ...sessionStorage })")

    discord.faults.extend([None, "lose", None, error(400, 200000, "Blocked by AutoMod")])
    notable_days(voyage, 3)
    wait(seconds=10)
    expect(outbox).to_contain_text("A test message sent")
    expect(outbox).to_contain_text("Petrel, day 3 held for 50 seconds")
    wait()
    expect(outbox).to_contain_text("Petrel, day 2 failed. Discord refused it: Blocked by AutoMod")
    assert_sound(page)
    page.get_by_role("button", name="Try again now").click()
    expect(outbox).to_contain_text("Petrel, day 2 waiting")
    wait()
    assert discord.titles == ["The Salt Road", *days(1, 1, 2, 3)]
