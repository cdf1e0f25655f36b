"""A voyage of discovery on a blank chart, played through the pages alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.bridge import button, expect_day, open_tab
from tests.browser.charts import add_place, make_for, point_out

pytestmark = pytest.mark.slow


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def begin_a_place(page):
    page.locator("#chart").click(position={"x": 200, "y": 200})
    point_out(page, "Add a place")


def test_an_island_a_rumoured_port_a_refit_and_out_again(gm_page, new_phone):
    page, phone = gm_page, new_phone()
    page.goto("/")
    button(page, "Fit out a ship").click()
    page.locator("[name=name]").fill("Petrel")
    button(page, "Fit her out").click()
    follow(page, "Set out")
    page.get_by_label("No destination").check()
    page.get_by_label("Bearing").fill("west")
    page.get_by_text("The long voyage").click()
    page.get_by_label("Hazard rules").select_option("none")
    page.get_by_label("Food and water").check()
    button(page, "Set out").click()
    page.wait_for_url("**/voyages/*/")
    bridge = page.url
    open_tab(page, "Campaign")
    follow(page, "Players’ link")
    phone.goto(page.locator(".link-card code").first.inner_text())
    page.goto(bridge)

    begin_a_place(page)
    add_place(page, "Gull Rock", "200", "W", Kind="Anchorage")
    begin_a_place(page)
    add_place(page, "Tarn", "300", "SW", Kind="Port", To_the_players="Rumoured")
    expect(phone.locator("#places")).to_contain_text("Tarn")
    expect(phone.locator("body")).not_to_contain_text("Gull Rock")

    button(page, "Sail on").click()
    button(page, "Put in").click()
    expect_day(page, 2)
    follow(page, "Stay at anchor…")
    page.get_by_label("Days", exact=True).fill("3")
    page.get_by_label("Water:").check()
    page.locator("#sheet button.primary").click()
    expect_day(page, 5)
    expect(phone.locator("#day-5")).to_contain_text("Gull Rock")
    expect(phone.locator("#day-2")).to_contain_text("towards the shore. She anchored at Gull Rock.")

    follow(page, "Log an incident")
    page.get_by_label("What happened").fill("She dragged on to the reef")
    page.locator("#sheet [name=damage]").fill("40")
    button(page, "Log it").click()
    expect(page.locator("#her")).to_contain_text("260")
    make_for(page, "Tarn")
    expect(page.locator("#way")).to_contain_text("Heading south")
    button(page, "Sail on").click()
    button(page, "Put in").click()
    expect(phone.locator("#places")).not_to_contain_text("Rumour")

    follow(page, "Go ashore")
    button(page, "Refit Repairs").click()
    expect(page.locator("#yard")).to_contain_text("She needs no refit")
    follow(page, "Back aboard")
    expect(page.locator("#her")).to_contain_text("300/300")
    follow(page, "Steer")
    button(page, "E, east").click()
    expect(page.locator("#way")).to_contain_text("Heading east")
    button(page, "Next day").click()
    expect(phone.locator("#log")).to_contain_text("She put out from Tarn.")
