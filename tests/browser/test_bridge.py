"""The bridge when things are awkward: a small screen, no connection, no JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.bridge import button, expect_day, open_tab, type_dice
from tests.browser.charts import sign
from tests.browser.looks import assert_sound
from tests.voyages.sailing import hazard, order, put_to_sea, resolve


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (820, 1180), (390, 844)])
def test_all_of_the_more_menu_can_be_seen_and_escape_closes_it(
    new_page, gm, campaign, width, height
):
    page, voyage = new_page(gm, viewport={"width": width, "height": height}), put_to_sea(campaign)
    for at_a_check in (False, True):
        if at_a_check:
            order(voyage, hazard("fire", 30))
        page.goto(voyage.get_absolute_url())
        page.locator("#more summary").click()
        expect(page.locator("#more > div")).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("Escape")
        expect(page.locator("#more > div")).to_be_hidden()


def test_a_form_that_cannot_be_sent_says_so_inside_itself(new_phone, gm, campaign):
    page, voyage = new_phone(gm), put_to_sea(campaign)
    page.goto(voyage.get_absolute_url())
    page.get_by_role("link", name="Log an incident").click()
    page.get_by_label("What happened").fill("A whale")
    page.context.set_offline(True)
    button(page, "Log it").click()
    expect(page.locator("#sheet").get_by_text("cannot be reached")).to_be_in_viewport()
    page.context.set_offline(False)
    expect(page.locator("#sheet")).to_contain_text("The connection is back")
    button(page, "Log it").click()
    expect(page.locator("#day-0")).to_contain_text("A whale")


def test_a_day_is_played_on_a_laptop_without_scrolling(gm_page, campaign):
    page, voyage = gm_page, put_to_sea(campaign, rules="none")
    order(voyage)
    page.goto(voyage.get_absolute_url())
    chart = page.locator("#chart").bounding_box()
    assert chart["width"] * chart["height"] > 1366 * 768 / 3
    page.evaluate("Element.prototype.animate = (frames) => (window.run = frames); 0")
    page.emulate_media(reduced_motion="reduce")
    button(page, "Next day").click()
    expect_day(page, 2)
    assert page.evaluate("window.run") is None
    page.emulate_media(reduced_motion="no-preference")
    page.keyboard.press("n")
    expect_day(page, 3)
    first, *_, last = page.evaluate("window.run")
    assert first != last == {"translate": "0px 0px"}
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    for part in ("#chart", "#orders", "#tools", "#her", "#day-3 .told > p:first-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    open_tab(page, "Log")
    expect(page.locator("#day-0")).to_be_visible()


def test_a_place_is_added_and_steered_for_by_keyboard_alone(gm_page, campaign):
    page, keys = gm_page, gm_page.keyboard
    page.goto(put_to_sea(campaign).get_absolute_url())
    for key in ("m", "ArrowRight", "Enter"):
        keys.press(key)
    page.locator("#pointer").get_by_role("link", name="Add a place").press("Enter")
    expect(page.locator("#sheet").get_by_label("Name", exact=True)).to_be_focused()
    assert_sound(page)
    page.locator("#sheet").get_by_label("To the players").press("K")
    page.locator("#sheet").get_by_label("Name", exact=True).press_sequentially("Wick\n")
    expect(sign(page, "Wick")).to_be_attached()
    page.locator("#chart").press("Enter")
    expect(page.locator("#pointer")).to_contain_text("Wick")
    keys.press("Enter")
    button(page, "Steer so").press("Enter")
    expect(page.locator("#way")).to_contain_text("to Wick")


def test_a_die_that_is_refused_gets_the_focus(gm_page, campaign):
    voyage = put_to_sea(campaign)
    order(voyage, hazard("fog"))
    gm_page.goto(voyage.get_absolute_url())
    type_dice(gm_page, 5, 25, 5)
    expect(gm_page.get_by_label("Quartermaster: die")).to_be_focused()


def test_undo_in_a_fire_asks_nothing_because_redo_brings_its_rounds_back(gm_page, campaign):
    voyage = put_to_sea(campaign)
    order(voyage, hazard("fire"))
    resolve(voyage, 1)
    gm_page.goto(voyage.get_absolute_url())
    gm_page.keyboard.press("u")
    expect_day(gm_page, 0)
    button(gm_page, "Redo").click()
    expect(gm_page.locator("#call-title")).to_contain_text("round 2")


def test_a_check_is_played_without_javascript(new_page, gm, campaign):
    page, voyage = new_page(gm, java_script_enabled=False), put_to_sea(campaign)
    order(voyage, hazard("fog"))
    page.goto(voyage.get_absolute_url())
    button(page, "Roll for Captain").click()
    button(page, "Take back the roll of Captain").click()
    for post in ("Captain", "Quartermaster", "Crew"):
        page.get_by_label(f"{post}: die").fill("20")
    page.keyboard.press("Enter")
    expect(button(page, "Next day")).to_be_visible()
    expect_day(page, 1)


def test_a_phone_tells_the_newest_day_without_scrolling(new_phone, campaign, link):
    phone, voyage = new_phone(), put_to_sea(campaign, pause="never")
    phone.goto(link.get_absolute_url())
    order(voyage, hazard("fog"))
    expect(phone.locator("#latest")).to_contain_text("Fog.")
    expect(phone.locator("#latest")).to_be_in_viewport(ratio=1)
