"""An officer's page on a phone: what comes first, and taking part from it."""

from playwright.sync_api import expect

from hazards.engine.state import Options
from ships.services import fit_out
from tests.browser.bridge import button, expect_day
from tests.browser.test_table import LIGHT_AIR, phone_of
from tests.voyages.sailing import hazard, order, put_to_sea


def test_a_player_advises_writes_takes_a_job_and_volunteers(gm_page, new_phone, campaign):
    put_to_sea(campaign)
    ship = fit_out(campaign=campaign, name="Gull", preset="sailing-ship")
    ship.officers.filter(key="surgeon").update(is_player=True)
    terms = {"rules": "open-muster", "options": Options(sailing="wind"), "pause": "players"}
    voyage = put_to_sea(campaign, ship=ship, **terms)
    phone = phone_of(new_phone, voyage, "surgeon")
    order(voyage, LIGHT_AIR)
    expect_day(phone, 1)
    expect(phone.locator("#her svg").first).to_be_visible()
    gm_page.goto(voyage.get_absolute_url())

    button(phone, "Reef").tap()
    expect(gm_page.locator("#advised")).to_contain_text("says reef")
    phone.get_by_label("Write in the log").fill("Two down with the flux.")
    button(phone, "Sign it").tap()
    expect(phone.get_by_text("Signed, and in the log")).to_be_in_viewport()
    expect(phone.locator("#latest .writing")).to_be_in_viewport()
    phone.locator("#job summary").tap()
    button(phone, "Lookout").tap()
    expect(phone.locator("#job summary")).to_contain_text("Lookout")

    order(voyage, hazard("conflict"))
    button(phone, "Volunteer").tap()
    phone.get_by_label("Your own advantage").select_option("advantage")
    phone.get_by_label("Add a die").fill("1d4")
    button(phone, "Roll").tap()
    expect(gm_page.get_by_text("Their player took advantage and +1d4")).to_be_visible()
