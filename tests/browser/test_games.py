import pytest
from playwright.sync_api import expect

from ships.services import fit_out
from tests.browser.looks import assert_sound

pytestmark = pytest.mark.slow


def test_pirates_in_leagues_and_crowns(gm_page, campaign):
    page, ship = gm_page, fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    page.goto(f"/campaigns/{campaign.pk}/settings/")
    page.get_by_label("Distances in").select_option("leagues")
    page.get_by_label("Coin").fill("crowns")
    page.get_by_role("button", name="Use these").click()
    expect(page.get_by_text("Distances are now in leagues")).to_be_visible()

    page.goto(f"/ships/{ship.pk}/set-out/")
    page.get_by_label("Distance, leagues").fill("600 km")
    expect(page.get_by_label("Purse, crowns")).to_be_hidden()
    page.get_by_label("RuneQuest voyage").check()
    expect(page.get_by_text("The wind rules are dangerous")).to_be_visible()
    page.get_by_label("Pirates and traders").check()
    page.get_by_label("Purse, crowns").fill("500")
    page.get_by_text("The long voyage").click()
    page.get_by_label("Encounters").uncheck()
    assert_sound(page)
    page.get_by_role("button", name="Set out").click()

    expect(page.locator("#live")).to_contain_text("124 leagues")
    expect(page.locator("#live")).to_contain_text("500 crowns")
    options = ship.voyages.get().last_step.state.options
    assert (options.stores, options.encounters) == (True, False)
