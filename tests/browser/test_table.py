"""A GM and several phones at once."""

import time

from playwright.sync_api import expect

from hazards.engine.commands import ChosenWind, Day
from hazards.engine.state import Options
from ships.services import officer_link, replace_officer_link
from tests.browser.bridge import button, expect_day, set_the_day, turn_to, type_dice
from tests.voyages.sailing import hazard, holder, order, put_to_sea
from voyages.log.gm import GmLogbook
from voyages.services.notes import write_notes

LIGHT_AIR = Day(hazard="none", wind=ChosenWind(4))


def phone_of(new_phone, voyage, post):
    phone = new_phone()
    phone.goto(officer_link(officer=holder(voyage, post)).get_absolute_url())
    return phone


def test_two_phones_answer_at_once_while_a_third_writes(gm_page, new_phone, campaign):
    voyage = put_to_sea(campaign)
    bosun, surgeon, cook = (phone_of(new_phone, voyage, p) for p in ("bosun", "surgeon", "cook"))
    pen = cook.get_by_label("Write in the log")
    pen.press_sequentially("I smell smo")
    gm_page.goto(voyage.get_absolute_url())
    set_the_day(gm_page, "Fire", 5)
    gm_page.get_by_label("Captain: die").fill("18")

    expect(bosun.locator(".my-roll h2")).to_have_text("Your roll: Strength (carpenter's tools) +4")
    surgeon.get_by_label("What your own d20 shows").fill("13")
    moment = time.time() * 1000 + 500
    for phone, name in ((bosun, "Roll"), (surgeon, "Send")):
        button(phone, name).evaluate(
            "(it, at) => setTimeout(() => it.click(), at - Date.now())", moment
        )

    expect(gm_page.locator(".rollers .face")).to_have_count(2)
    expect(gm_page.get_by_label("Captain: die")).to_have_value("18")
    expect(cook.locator("#watching .face:not(.blank)")).to_have_count(2)
    type_dice(gm_page, 18, 15, 10)
    expect(cook.locator("#day-1")).to_contain_text("The flames were smothered")
    expect(bosun.locator(".my-roll")).to_have_count(0)

    expect(pen).to_be_focused()
    cook.keyboard.type("ke.")
    button(cook, "Sign it").click()
    expect(gm_page.locator("#day-1")).to_contain_text("I smell smoke.")
    expect(pen).to_have_value("")
    voyage.refresh_from_db()
    rolls = {roll.post: roll for roll in GmLogbook(voyage).days(1, 1)[0].rolls}
    assert (rolls["bosun"].typed, bool(rolls["bosun"].by)) == (False, True)
    assert (rolls["surgeon"].typed, rolls["surgeon"].value) == (True, 13)


def test_the_player_whose_answer_ends_a_check_still_sees_their_die(new_phone, campaign):
    voyage = put_to_sea(campaign, preset="cog", options=Options(sailing="wind"), pause="officers")
    order(voyage, LIGHT_AIR)
    captain = phone_of(new_phone, voyage, "captain")
    captain.get_by_label("What your own d100 shows").fill("42")
    button(captain, "Send").click()
    expect(captain.locator(".my-roll")).to_have_count(0)
    expect(captain.locator("#latest .face")).to_have_text("42")
    expect(captain.locator("#latest .face")).to_be_in_viewport()


def test_an_update_keeps_an_open_detail_and_the_place_on_the_page(new_phone, campaign, link):
    voyage = put_to_sea(campaign, miles=9000, pause="never")
    for _ in range(6):
        order(voyage, hazard("fog"))
    phone = new_phone()
    # As in Safari, which does not hold the page still by itself.
    phone.goto(link.get_absolute_url())
    phone.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    turn_to(phone, "Log")
    phone.locator("#rolls-2 summary").click()
    phone.locator("#day-2").evaluate("it => it.scrollIntoView()")
    read_at = phone.locator("#day-2").bounding_box()["y"]
    assert phone.evaluate("scrollY") > 0
    for _ in range(5):
        order(voyage, hazard("fog"))
    expect_day(phone, 11)
    expect(phone.locator("#rolls-2 .rolls")).to_be_visible()
    assert abs(phone.locator("#day-2").bounding_box()["y"] - read_at) < 2


def test_a_day_that_is_being_read_stays_open_when_it_folds(new_phone, campaign, link):
    voyage = put_to_sea(campaign, preset="cog", options=Options(sailing="wind"))
    order(voyage, LIGHT_AIR)
    phone = new_phone()
    phone.goto(link.get_absolute_url())
    turn_to(phone, "Log")
    phone.locator("#rolls-1 summary").click()
    order(voyage, LIGHT_AIR)
    expect(phone.locator("#entries")).to_contain_text("Two quiet days")
    expect(phone.locator("#rolls-1 .rolls")).to_be_visible()


def test_a_lost_connection_is_shown_and_the_page_catches_up(new_phone, campaign, link):
    voyage, phone = put_to_sea(campaign), new_phone()
    phone.goto(link.get_absolute_url())
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_contain_text("The connection is lost")
    write_notes(voyage=voyage, day=0, texts={"public": ("", "While you were away")})
    phone.context.set_offline(False)
    expect(phone.locator("#day-0")).to_contain_text("While you were away")
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_replaced_link_says_so_on_the_open_page(new_phone, campaign):
    voyage = put_to_sea(campaign)
    phone = phone_of(new_phone, voyage, "cook")
    replace_officer_link(officer=holder(voyage, "cook"))
    expect(phone.locator("#offline")).to_contain_text("replaced")
