"""She sails west, finds an island, and steers for a rumour, while a player watches."""

import pytest
from playwright.sync_api import expect

from hazards.engine.state import Options
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import put_to_sea

pytestmark = pytest.mark.slow


def add_place(page, name, **choices):
    page.get_by_label("Name").fill(name)
    for label, choice in choices.items():
        page.get_by_label(label.replace("_", " ")).select_option(choice)
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_role("link", name=name)).to_be_visible()


def test_an_island_is_found_and_a_rumour_followed(campaign, link, gm_page, new_phone):
    a_map(campaign, miles_per_pixel=1, Grey_Quay=(500, 300))
    voyage = put_to_sea(campaign, legs=[], heading=270, rules="none", options=Options(route=True))
    page, phone = gm_page, new_phone()
    page.goto(f"/campaigns/{campaign.pk}/places/")
    page.get_by_role("button", name="Put her on this one").click()
    page.get_by_label("Only where their ships have been").check()
    page.get_by_role("button", name="Show them that").click()
    page.get_by_label("Miles", exact=False).first.fill("230")
    page.get_by_label("Bearing").fill("W")
    page.get_by_text("Notes and range").click()
    page.get_by_label("Public note").fill("Sweet water under the north cliff.")
    page.get_by_label("Secret note").fill("The hermit is a hag.")
    add_place(page, "Gull Rock")
    page.locator("#map-chart").click(position={"x": 330, "y": 400})
    add_place(page, "Tarn", Kind="Port", To_the_players="Rumoured")

    phone.goto(link.get_absolute_url())
    expect(phone.locator("#places")).to_contain_text("Tarn")
    expect(phone.locator("body")).not_to_contain_text("Gull Rock")
    page.get_by_role("link", name="Petrel’s bridge").click()
    page.get_by_role("button", name="Sail on").click()
    expect(page.get_by_role("heading", name="In sight: Gull Rock")).to_be_visible()
    page.get_by_role("button", name="Put in").click()
    expect(phone.locator("#places")).to_contain_text("Sweet water")

    page.get_by_role("link", name="Steer").click()
    tarn = page.locator('#steering-chart [data-name="Tarn"]').bounding_box()
    page.mouse.click(tarn["x"] + tarn["width"] / 2, tarn["y"] + tarn["height"] / 2)
    expect(page.locator("#steering-chart")).to_be_hidden()
    expect(page.locator("#live")).to_contain_text("south-east")
    page.get_by_role("button", name="Sail on").click()
    page.get_by_role("button", name="Put in").click()
    expect(phone.locator("#places")).not_to_contain_text("Rumour")
    voyage.refresh_from_db()
    assert voyage.status == "in_port"
