"""She sails west, finds an island, and steers for a rumour, while a player watches."""

import pytest
from playwright.sync_api import expect

from hazards.engine.state import Options
from tests.browser.charts import add_place, click_map, make_for, tool
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import put_to_sea

pytestmark = pytest.mark.slow


def test_an_island_is_found_and_a_rumour_followed(campaign, link, gm_page, new_phone):
    a_map(campaign, miles_per_pixel=1, Grey_Quay=(500, 300))
    voyage = put_to_sea(campaign, legs=[], heading=270, rules="none", options=Options(route=True))
    page, phone = gm_page, new_phone()
    page.goto(f"/campaigns/{campaign.pk}/charts/")
    tool(page, "map").get_by_role("button", name="Show them this map").click()
    expect(page.get_by_label("Only where their ships have been")).to_be_checked()
    places = tool(page, "places")
    page.get_by_text("Notes and range").click()
    page.get_by_label("Public note").fill("Sweet water under the north cliff.")
    places.get_by_label("Secret note").fill("The hermit is a hag.")
    add_place(page, "Gull Rock", "230", "W", Kind="Anchorage")
    click_map(page, 390, 420)
    add_place(page, "Tarn", Kind="Port", To_the_players="Rumoured")

    phone.goto(link.get_absolute_url())
    expect(phone.locator("#places")).to_contain_text("Tarn")
    expect(phone.locator("body")).not_to_contain_text("Gull Rock")
    page.get_by_role("link", name="Petrel’s bridge").click()
    page.get_by_role("button", name="Sail on").click()
    expect(page.get_by_role("heading", name="In sight: Gull Rock")).to_be_visible()
    page.get_by_role("button", name="Put in").click()
    expect(phone.locator("#places")).to_contain_text("Sweet water")

    make_for(page, "Tarn")
    expect(page.locator("#live")).to_contain_text("south-east")
    page.get_by_role("button", name="Sail on").click()
    page.get_by_role("button", name="Put in").click()
    expect(phone.locator("#places")).not_to_contain_text("Rumour")
    voyage.refresh_from_db()
    assert voyage.status == "in_port"
