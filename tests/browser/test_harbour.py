import re

from playwright.sync_api import expect

from hazards.engine.commands import Incident
from hazards.engine.dice import Dice
from hazards.engine.state import Options
from tests.voyages.sailing import order, put_to_sea


def test_a_stay_a_correction_and_a_departure_are_all_undone(gm_page, campaign, live_server):
    voyage = put_to_sea(campaign, miles=100, options=Options(wages=True))
    order(voyage, Incident(title="Rammed", damage=Dice.parse("40")))
    order(voyage)
    page, bridge = gm_page, live_server.url + voyage.get_absolute_url()
    page.goto(bridge)
    page.get_by_role("link", name="Go ashore").click()
    page.locator("#port-stay").get_by_label("Days").fill("3")
    page.get_by_role("button", name="Stay", exact=True).click()
    expect(page.locator("#latest")).to_contain_text("three days")
    page.get_by_role("link", name="Back aboard").click()
    expect(page.locator("#ended")).to_contain_text("lain in harbour for 3 days")

    page.goto(live_server.url + voyage.ship.get_absolute_url())
    page.get_by_role("button", name="Repair in full").click()
    page.goto(bridge)
    expect(page.locator(".corrections").first).to_contain_text("HP changed from 260 to 300")
    page.get_by_role("link", name="Set out again").click()
    expect(page.locator("#debts")).to_contain_text("240 gp")
    page.get_by_role("button", name="Set out", exact=True).click()
    expect(page).to_have_url(re.compile(r"/voyages/\d+/$"))

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Undo").click()
    expect(page).to_have_url(bridge)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".corrections")).to_have_count(0)
