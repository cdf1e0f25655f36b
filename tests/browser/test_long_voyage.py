"""A campaign's worth of sailing, done as a GM does it."""

import pytest
from playwright.sync_api import expect

from common.measures import money
from hazards.engine.state import Options
from ships.services import fit_out
from tests.browser.bridge import open_tab
from tests.browser.charts import click_map, leg, map_box, tool
from tests.browser.looks import assert_sound
from tests.voyages.charts.maps import a_map, saved, sea
from tests.voyages.sailing import put_to_sea


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def chart_the_sea(page, campaign):
    page.goto(f"/campaigns/{campaign.pk}/")
    page.get_by_role("link", name="Chart").click()
    file = {"name": "The Grey Sea.png", "mimeType": "image/png", "buffer": saved(sea()).read()}
    page.get_by_label("Map image").set_input_files(file)
    press(page, "Upload the map")
    click_map(page, 200, 550)
    click_map(page, 700, 550)
    page.keyboard.type("500\n")
    expect(page.locator("#place")).to_be_visible()
    ports = {"Grey Quay": (250, 300), "Midwater": (550, 500), "Far Skerry": (850, 300)}
    for name, spot in ports.items():
        click_map(page, *spot)
        page.locator("#place").get_by_label("To the players").select_option("Known")
        page.locator("#place").get_by_label("Name").press_sequentially(f"{name}\n")
        expect(page.get_by_role("link", name=name)).to_be_visible()


def sail_on(page, voyage):
    revision = voyage.revision
    press(page, "Sail on")
    expect(page.locator(f'#live [name="revision"][value="{revision}"]')).to_have_count(0)
    voyage.refresh_from_db()


def log_damage(page, title, damage):
    page.get_by_role("link", name="Log an incident").click()
    page.get_by_label("What happened").fill(title)
    page.get_by_label("Hull: damage").fill(damage)
    press(page, "Log it")
    expect(page.locator("#log")).to_contain_text(title)


def test_three_legs_on_the_gms_map_and_a_second_voyage(gm_page, new_phone, campaign, link):
    page, ship = gm_page, fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    chart_the_sea(page, campaign)
    assert campaign.maps.get().miles_per_pixel == pytest.approx(1, rel=0.01)

    page.goto(f"/campaigns/{campaign.pk}/")
    page.get_by_role("link", name="Set out").click()
    page.get_by_label("From", exact=True).fill("Grey Quay")
    page.get_by_label("To", exact=True).fill("Far Skerry")
    page.get_by_text("The long voyage").click()
    page.get_by_label("Hazard rules").select_option("none")
    for switch in ("A route of several legs", "Food and water", "Wages and the purse"):
        page.get_by_label(switch).check()
    page.get_by_label("Water, rations").fill("75")
    page.get_by_label("Purse, gp").fill("5,000")
    press(page, "Set out")

    expect(page.locator("#route")).to_be_visible()
    for spot in [(250, 500), (552, 503)]:
        click_map(page, *spot)
    expect(leg(page, 2).get_by_label("To")).to_have_value("Midwater")
    expect(leg(page, 3)).to_be_visible()
    leg(page, 1).get_by_label("To").fill("Cape Sorrow")
    press(page, "Steer so")

    expect(page.get_by_text("The water will not last")).to_be_visible()
    voyage = ship.voyages.get()
    route = voyage.last_step.state.route
    assert [each.to for each in route.legs] == ["Cape Sorrow", "Midwater", "Far Skerry"]
    assert route.length == pytest.approx(200 + 300 + 360.6, rel=0.01)
    open_tab(page, "Campaign")
    page.get_by_role("link", name="Chart", exact=True).click()
    tool(page, "map").get_by_role("button", name="Show them this map").click()
    page.get_by_label("The whole map").check()
    press(page, "Show them that")
    page.get_by_role("link", name="Petrel’s bridge").click()
    phone = new_phone()
    phone.goto(f"/p/{link.token}/")

    sail_on(page, voyage)
    expect(page.get_by_text("the water has run out")).to_be_visible()
    log_damage(page, "She touched on a reef", "60")
    for _ in range(4):
        voyage.refresh_from_db()
        if voyage.status == "at_sea":
            sail_on(page, voyage)
    expect(page.locator("#ashore")).to_contain_text("She lies at Midwater")
    assert voyage.last_step.hull < 300

    page.get_by_role("link", name="Go ashore").click()
    page.get_by_role("button", name="Refit Repairs").click()
    expect(page.locator("#yard")).to_contain_text("She needs no refit")
    page.get_by_label("Water: rations").fill("600")
    page.get_by_role("button", name="Buy Water").click()
    expect(page.locator("#latest")).to_contain_text("600")
    page.get_by_role("link", name="Back aboard").click()
    expect(page.locator("#log")).to_contain_text("The shipwrights were at work")
    voyage.refresh_from_db()
    assert voyage.last_step.hull == 300
    expect(page.get_by_text("The water will not last")).to_be_hidden()
    log_damage(page, "A lighter stove her planks", "150")
    voyage.refresh_from_db()
    sail_on(page, voyage)
    expect(page.get_by_text("She has arrived at Far Skerry")).to_be_visible()

    expect(phone.get_by_text("She has arrived at Far Skerry")).to_be_visible()
    address = phone.locator("#recent-chart image").get_attribute("href")
    assert phone.request.get(address).headers["content-type"] == "image/jpeg"
    phone.locator("#recent-chart a", has_text="on a reef").locator("circle").tap()
    expect(phone.locator(".entry:target")).to_contain_text("She touched on a reef")

    hull, purse = voyage.last_step.hull, voyage.last_step.state.hold.purse
    assert hull < 300
    assert 0 < purse < 5000
    page.get_by_role("link", name="Set out again").click()
    expect(page.get_by_label("From", exact=True)).to_have_value("Far Skerry")
    press(page, "Set out")
    expect(page.locator("#stock")).to_contain_text(money(purse))
    expect(page.locator(".hp-bars")).to_contain_text(f"{hull}/300")
    (home,) = ship.voyages.last().last_step.state.route.legs
    assert (home.x, home.y) == pytest.approx((-600, 0), abs=6)

    map = f"/campaigns/{campaign.pk}/charts/{campaign.maps.get().pk}/"
    voyage_pages = [f"/voyages/{ship.voyages.last().pk}/route/", f"/voyages/{voyage.pk}/?show=all"]
    campaign_pages = [f"/campaigns/{campaign.pk}/{tab}" for tab in ("", "charts/", "archive/")]
    page.goto(f"/ships/{ship.pk}/story/")
    assert_sound(page)
    page.get_by_role("button", name="Archive").click()
    expect(page.get_by_role("button", name="Bring back")).to_be_visible()
    for path in (map, *voyage_pages, *campaign_pages):
        page.goto(path)
        assert_sound(page)


def test_a_route_is_typed_by_keyboard_alone(gm_page, campaign):
    page, voyage = gm_page, put_to_sea(campaign, options=Options(route=True, sailing="wind"))
    page.goto(f"/voyages/{voyage.pk}/route/")
    page.get_by_role("button", name="Add a leg").press("Enter")
    expect(leg(page, 2).get_by_label("To")).to_be_focused()
    for typed in ("Wick", "300", "east"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    expect(page.locator("#route-miles")).to_contain_text("1,500 miles to Wick")
    expect(page.locator("#chart")).to_contain_text("Wick")
    assert_sound(page)
    leg(page, 2).get_by_label("Miles").press("Enter")
    page.wait_for_url(f"**/voyages/{voyage.pk}/")
    voyage.refresh_from_db()
    assert (voyage.destination, round(voyage.last_step.remaining)) == ("Wick", 1500)


def test_a_map_is_chosen_zoomed_and_clicked_on_a_phone(new_phone, gm, campaign):
    page, voyage = new_phone(gm), put_to_sea(campaign, options=Options(route=True))
    a_map(campaign, miles_per_pixel=1)
    page.goto(f"/campaigns/{campaign.pk}/charts/")
    page.get_by_role("link", name="The Grey Sea").click()
    click_map(page, 300, 300)
    press(page, "Put her there")
    page.get_by_role("link", name="Steer…").click()
    expect(page.locator("#route")).to_be_visible()
    width = map_box(page)["width"]
    press(page, "Zoom in")
    assert map_box(page)["width"] == pytest.approx(1.5 * width, abs=1)
    click_map(page, 700, 300)
    expect(leg(page, 1).get_by_label("To")).to_be_empty()
    leg(page, 1).get_by_label("Anchor").check()
    press(page, "Steer so")
    page.wait_for_url(f"**/voyages/{voyage.pk}/")
    voyage.refresh_from_db()
    assert voyage.last_step.remaining == pytest.approx(400, abs=5)
