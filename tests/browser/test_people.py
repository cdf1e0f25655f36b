import pytest
from playwright.sync_api import expect

from tests.browser.bridge import button, from_more
from tests.browser.looks import assert_sound
from tests.voyages.sailing import hazard, order, put_to_sea, resolve, state

pytestmark = pytest.mark.slow


def send(page, label):
    button(page, label).click()
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_fight_and_then_a_mutiny_with_a_face(gm_page, new_phone, campaign, link):
    page, voyage = gm_page, put_to_sea(campaign, rules="open-muster")
    order(voyage)
    page.goto(voyage.get_absolute_url())
    for count, name in enumerate(("Wick", "Hesk", "Pip"), start=1):
        from_more(page, "Crew…", "Name a hand")
        page.get_by_label("Name", exact=True).fill(name)
        send(page, "Add to the company")
        expect(page.locator("#company")).to_contain_text(f"({count})")

    page.get_by_role("link", name="Log an incident").click()
    page.get_by_label("It was a fight").check()
    page.get_by_text("The dead and hurt").click()
    page.get_by_label("What happened").fill("The kraken off Gull Rock")
    page.get_by_label("Hull: damage").fill("60")
    page.get_by_label("Sails: HP now").fill("35")
    page.get_by_label("Helm: damage").fill("2d6")
    page.get_by_label("Hands", exact=True).fill("-4")
    page.get_by_label("Wick: fate").select_option("dead")
    assert_sound(page)
    send(page, "Log it")
    expect(page.locator("#day-1")).to_contain_text("The kraken off Gull Rock")

    page.locator("#aboard > summary").click()
    page.locator("#crew").get_by_role("link", name=state(voyage).crew.holder("bosun").name).click()
    page.get_by_label("State").select_option("hurt")
    page.get_by_label("Until day").fill("5")
    send(page, "Save")
    expect(page.locator("#crew")).to_contain_text("hurt until day 5")

    voyage.refresh_from_db()
    order(voyage, hazard("conflict", 25))
    resolve(voyage, 1)
    expect(page.locator("#word-mutiny")).to_contain_text("At their head")
    page.get_by_role("link", name="Change or reveal…").click()
    page.locator("#sheet").get_by_label("The ringleader").select_option("hesk")
    page.get_by_label("Reveal the names").check()
    send(page, "Save")
    expect(page.locator(".ringleader")).to_contain_text("Hesk")
    page.get_by_role("link", name="End it, and settle the ringleader…").click()
    page.get_by_label("Their fate").select_option("in_irons")
    send(page, "End the mutiny")

    phone = new_phone()
    phone.goto(link.get_absolute_url())
    expect(phone.locator("#day-2")).to_contain_text("Hesk, who had led it, was put in irons")
    page.goto(f"/ships/{voyage.ship_id}/")
    page.get_by_role("link", name="The days of Hesk").click()
    expect(page.get_by_role("heading", name="Day 2")).to_be_visible()
    assert_sound(page)
