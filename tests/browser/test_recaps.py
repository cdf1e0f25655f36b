"""A game night ends, and a player who missed it comes back."""

from playwright.sync_api import expect

from hazards.engine.commands import CallOff
from tests.browser.bridge import turn_to
from tests.browser.looks import assert_sound
from tests.recaps.sessions import end, publish, sail
from tests.voyages.sailing import order, put_to_sea
from voyages.services.notes import write_notes


def test_the_gm_ends_a_session_publishes_it_and_meets_the_note(new_page, new_phone, gm, campaign):
    voyage = put_to_sea(campaign)
    sail(voyage, 3)
    page, phone = new_page(gm, permissions=["clipboard-read", "clipboard-write"]), new_phone()
    phone.goto(campaign.shared_link.get_absolute_url())
    page.goto(voyage.get_absolute_url())
    page.get_by_role("button", name="End the game session").click()
    page.get_by_label("Title").fill("Ahoy @everyone")
    page.get_by_label("For next time").fill("The cook is a spy")
    page.get_by_role("button", name="Publish to the players").click()
    page.get_by_role("button", name="Copy for Discord").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("**Chapter 1: Ahoy @\u200beveryone**\nPetrel set out")

    phone.locator("#since").get_by_role("link", name="Chapter 1").click()
    expect(phone.get_by_text("sailed 360 miles in three days")).to_be_visible()
    expect(phone.get_by_alt_text("Chart of the way sailed")).to_have_js_property(
        "naturalWidth", 460
    )

    assert_sound(page)
    assert_sound(phone)

    page.goto("/")
    page.get_by_role("link", name="To the bridge").click()
    expect(page.locator("#next-time")).to_contain_text("The cook is a spy")
    page.get_by_role("button", name="Take it down").click()
    expect(page.locator("#next-time")).to_have_count(0)


def test_each_phone_is_shown_what_is_new_to_it(new_phone, campaign):
    voyage, url = put_to_sea(campaign, miles=9_000), campaign.shared_link.get_absolute_url()
    sail(voyage, 2)
    publish(end(campaign))
    absent, present = new_phone(), new_phone()
    for phone in (absent, present):
        phone.goto(url)
        phone.locator("#since a").click()
        expect(phone.get_by_text("She sailed.", exact=True)).to_be_visible()
        turn_to(phone, "Now")
        expect(phone.locator("#since")).to_be_hidden()
    absent.goto("about:blank")

    sail(voyage, 20)
    write_notes(voyage=voyage, day=22, texts={"public": ("", "A whale")})
    expect(present.locator("#day-22")).to_contain_text("A whale")
    expect(present.locator("[data-new]")).to_have_count(0)

    absent.goto(url)
    expect(absent.locator("#since")).to_contain_text("20 new days since you last looked")
    expect(absent.locator("#since")).not_to_contain_text("Previously")
    absent.get_by_role("link", name="Read from day 3").click()
    expect(absent.locator("#day-3")).to_be_visible()
    expect(absent.locator("#day-3")).to_have_attribute("data-new", "")

    present.goto("about:blank")
    write_notes(voyage=voyage, day=22, texts={"public": ("A whale", "Two whales")})
    present.goto(url)
    expect(present.locator("#since")).to_contain_text("More was written")
    expect(present.locator("[data-new]")).to_have_id("day-22")


def test_a_phone_misses_no_recap_and_no_end_of_a_voyage(new_phone, campaign):
    phone, url = new_phone(), campaign.shared_link.get_absolute_url()
    chapter = publish(end(campaign), recap="They met.")
    phone.goto(url)
    expect(phone.get_by_text("They met.")).to_be_visible()
    voyage = put_to_sea(campaign)
    sail(voyage, 1)
    expect(phone.locator("#day-1")).to_be_attached()
    phone.goto("about:blank")

    sail(voyage, 2)
    order(voyage, CallOff())
    put_to_sea(campaign, ship=voyage.ship)
    publish(chapter, recap="They met again.")
    phone.goto(url)
    phone.locator("#since").get_by_role("link", name="Chapter 1").click()
    expect(phone.get_by_text("They met again.")).to_be_visible()
    phone.go_back()
    phone.get_by_role("link", name="Read how it ended").click()
    expect(phone.locator("#day-2")).to_have_attribute("data-new", "")
