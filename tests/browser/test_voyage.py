import csv
import json

from playwright.sync_api import expect

from campaigns.accounts import welcome_token
from tests.browser.bridge import button, expect_day, open_tab, set_the_day, turn_to, type_dice
from tests.conftest import PASSWORD
from tests.voyages.sailing import hazard, order, put_to_sea, state


def test_a_newcomer_reaches_day_one_in_five_clicks_and_one_name(new_page):
    page = new_page()
    page.goto(f"/welcome/{welcome_token()}/")
    page.locator("[name=username]").fill("gm")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")

    button(page, "Fit out a ship").click()
    page.locator("[name=name]").fill("Petrel")
    button(page, "Fit her out").click()
    page.get_by_role("link", name="Set out").click()
    button(page, "Set out").click()
    button(page, "Next day").click()
    expect(page.locator("#day-1")).to_be_visible()


def test_a_fire_a_mutiny_and_an_undo_with_a_player_following(gm_page, new_phone, campaign, link):
    page, phone, voyage = gm_page, new_phone(), put_to_sea(campaign)
    phone.goto(link.get_absolute_url())
    page.goto(voyage.get_absolute_url())
    page.evaluate("window.notReloaded = true")

    set_the_day(page, "Fire", 15)
    type_dice(page, 21, 2, 3, 4, 15)
    expect(page.locator(".rollers")).to_contain_text("A d20 shows 1 to 20, not 21.")
    type_dice(page, 1, 2, 3, 4, 15)
    expect(page.locator("#call-title")).to_contain_text("round 2")
    expect(phone.locator("#day-1")).to_contain_text("round 1 (5 minutes in): failure, 1 of 5")
    type_dice(page, 20, 20, 20, 20, 20)
    expect(phone.locator("#day-1")).to_contain_text("They fought it for 10 minutes.")

    set_the_day(page, "Crew conflict", 20)
    type_dice(page, 1, 1, 1, 1)
    expect(phone.locator("#day-2")).to_contain_text("The crew rose in mutiny.")
    button(page, "They seized the ship").click()
    expect(phone.locator("#ended")).to_contain_text("The mutineers have taken her")
    button(page, "Undo").click()
    button(page, "It was quelled").click()
    expect(phone.locator("#day-2")).to_contain_text("The mutiny was put down")
    expect(phone.locator("#ended")).to_have_count(0)
    assert page.evaluate("window.notReloaded")

    def download(reader, extension):
        with reader.expect_download() as waiting:
            reader.locator(f'a[href$="/voyages/{voyage.pk}/export.{extension}"]').click()
        return waiting.value.path().read_text("utf-8-sig")

    open_tab(page, "Log")
    page.get_by_role("link", name="Export").click()
    turn_to(phone, "Export")
    for reader in (page, phone):
        assert "The crew rose in mutiny." in download(reader, "md")
        assert any("mutiny" in row for row in csv.reader(download(reader, "csv").splitlines()))
        assert json.loads(download(reader, "json"))["format"] == "shipslog"


def test_a_double_click_sails_one_day_however_fast_the_reply(gm_page, campaign):
    voyage = put_to_sea(campaign, rules="none")
    gm_page.goto(voyage.get_absolute_url())
    button(gm_page, "Next day").dblclick()
    expect_day(gm_page, 1)
    button(gm_page, "Next day").hover()
    for day, count in ((2, 1), (2, 2)):
        gm_page.mouse.down(click_count=count)
        gm_page.mouse.up(click_count=count)
        expect_day(gm_page, day)
    button(gm_page, "Undo").click()
    expect(button(gm_page, "Redo")).to_be_enabled()
    assert state(voyage).day == 1


def test_a_day_is_played_by_keyboard_alone(gm_page, campaign):
    page, voyage = gm_page, put_to_sea(campaign)
    page.goto(voyage.get_absolute_url())
    page.keyboard.press("d")
    expect(page.get_by_label("Hazard", exact=True)).to_be_focused()
    for key in ("F", "o", "Tab", "1", "0", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#call-title")).to_contain_text("Fog")
    page.keyboard.press("t")
    for keys in ("1", "2", "ArrowDown", "2", "ArrowDown", "9", "Enter"):
        page.keyboard.press(keys)
    expect(page.locator("#day-1")).to_contain_text("held their course")
    page.keyboard.press("n")
    expect_day(page, 2)
    page.keyboard.press("u")
    expect_day(page, 1)
    page.keyboard.press("r")
    expect_day(page, 2)
    page.keyboard.press("?")
    expect(page.locator("h1")).to_have_text("Keyboard shortcuts")


def test_the_bridge_with_five_rows_waiting_fits_a_laptop(gm_page, campaign):
    voyage = put_to_sea(campaign, preset="galley")
    order(voyage, hazard("fire", 30))
    gm_page.goto(voyage.get_absolute_url())
    expect(gm_page.locator("input.die")).to_have_count(5)
    assert gm_page.evaluate("document.documentElement.scrollHeight") <= 768
    mark, card = (gm_page.locator(it).bounding_box() for it in ("[data-run]", ".call"))
    assert 44 < mark["y"] < card["y"]
    for part in (".call", "#tools", "#day-1 .told > p:first-child", "#her", "#aboard", "#track"):
        expect(gm_page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_odds_move_as_the_gm_types_and_no_field_is_disturbed(gm_page, campaign):
    voyage = put_to_sea(campaign)
    order(voyage, hazard("fog"))
    gm_page.goto(voyage.get_absolute_url())
    total_success = gm_page.locator(".odds .total_success dd")
    expect(total_success).to_have_text("12.5%")
    gm_page.get_by_label("Captain: die").fill("20")
    gm_page.get_by_label("Crew: die").press("1")
    expect(total_success).to_have_text("25%")
    gm_page.keyboard.press("5")
    gm_page.get_by_label("Quartermaster: advantage").focus()
    gm_page.get_by_label("Quartermaster: advantage").select_option("advantage")
    expect(total_success).to_have_text("75%")


def test_a_quick_hazard_is_played_and_applied(gm_page, campaign):
    voyage = put_to_sea(campaign, miles=1)
    order(voyage)
    gm_page.goto(voyage.ship.get_absolute_url())
    gm_page.get_by_role("link", name="Quick hazard").click()
    gm_page.get_by_label("Hazard", exact=True).select_option("standard storm")
    button(gm_page, "Face it").click()
    expect(gm_page.locator("input.die")).to_have_count(5)
    type_dice(gm_page, 1, 1, 1, 1, 1)
    button(gm_page, "Apply it to her").click()
    expect(gm_page.locator(".portrait")).to_contain_text("27 of 30")
