"""An officer's page on a phone: what comes first, and taking part from it."""

from playwright.sync_api import expect

from hazards.engine.state import Options
from ships.services import fit_out
from tests.browser.bridge import button, expect_day, turn_to
from tests.browser.looks import assert_sound
from tests.browser.test_table import LIGHT_AIR, phone_of
from tests.voyages.sailing import hazard, order, put_to_sea


def test_a_player_votes_points_writes_takes_a_job_and_volunteers(gm_page, new_phone, campaign):
    put_to_sea(campaign)
    ship = fit_out(campaign=campaign, name="Gull", preset="sailing-ship")
    ship.officers.filter(key="surgeon").update(is_player=True)
    terms = {"rules": "open-muster", "options": Options(sailing="wind"), "pause": "players"}
    voyage = put_to_sea(campaign, ship=ship, **terms)
    phone = phone_of(new_phone, voyage, "surgeon")
    order(voyage, LIGHT_AIR)
    expect_day(phone, 1)
    for pane, part in {"Ship": "#her", "Log": "#day-1", "Export": "#keep", "Now": "#chart"}.items():
        expect(phone.locator(part)).to_be_hidden()
        turn_to(phone, pane)
        expect(phone.locator(part)).to_be_in_viewport()
    expect(phone.locator("#latest")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollHeight / innerHeight") <= 3
    phone.evaluate("navigator.vibrate = () => (window.buzzes = (window.buzzes ?? 0) + 1); 0")
    gm_page.goto(voyage.get_absolute_url())

    gm_page.keyboard.press("v")
    button(gm_page, "Ask").click()
    expect(phone).to_have_title("Your vote · Gull · Shipslog")
    assert_sound(phone)
    phone.get_by_role("button", name="Reef").tap()
    expect(phone).to_have_title("Gull · Shipslog")
    assert phone.evaluate("buzzes") == 1
    gm_page.locator(".vote").get_by_role("button", name="1 vote").click()
    expect(phone.locator("#latest")).to_contain_text("It was decided: Reef.")
    phone.locator("#point summary").tap()
    phone.locator("#recent-chart").tap(position={"x": 300, "y": 200})
    expect(gm_page.locator("#chart .pointer")).to_be_in_viewport()
    phone.get_by_label("Write in the log").fill("Two down with the flux.")
    button(phone, "Sign it").tap()
    expect(phone.get_by_text("Signed, and in the log")).to_be_in_viewport()
    expect(phone.locator("#latest .writing")).to_be_in_viewport()
    phone.locator("#job summary").tap()
    button(phone, "Lookout").tap()
    expect(phone.locator("#job summary")).to_contain_text("Lookout")

    voyage.refresh_from_db()
    order(voyage, hazard("conflict"))
    button(phone, "Volunteer").tap()
    phone.get_by_label("Your own advantage").select_option("advantage")
    phone.get_by_label("Add a die").fill("1d4")
    expect(phone).to_have_title("Your roll · Gull · Shipslog")
    button(phone, "Roll").tap()
    expect(gm_page.get_by_text("Their player took advantage and +1d4")).to_be_visible()


def test_a_hidden_tab_says_in_its_title_that_a_roll_waits(new_phone, campaign):
    voyage = put_to_sea(campaign)
    phone = phone_of(new_phone, voyage, "bosun")
    phone.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    order(voyage, hazard("fire"))
    expect(phone).to_have_title("Your roll · Petrel · Shipslog")
