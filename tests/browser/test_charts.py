import re

import pytest
from playwright.sync_api import expect

from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.browser.charts import click_map, leg, map_box, middle, sign
from tests.browser.looks import assert_sound
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import order, put_to_sea

pytestmark = pytest.mark.slow


def plotting(page, campaign, **more):
    voyage = put_to_sea(campaign, options=Options(route=True), **more)
    page.goto(f"/voyages/{voyage.pk}/route/")
    return voyage


def saved_route(page, voyage):
    page.wait_for_url(f"**/voyages/{voyage.pk}/")
    voyage.refresh_from_db()
    return voyage.last_step.state.route


def test_names_typed_before_the_clicks_are_answered_are_kept_whole(gm_page, campaign):
    a_map(campaign, Grey_Quay=(100, 500))
    page, held = gm_page, []
    voyage = plotting(page, campaign)
    page.route("**/route/", lambda route: held.append(route))
    click_map(page, 100, 200)
    page.keyboard.type("Cape Sorrow")
    click_map(page, 500, 200)
    page.keyboard.type("The T")
    page.unroute("**/route/")
    expect(leg(page, 2).get_by_label("To")).to_be_focused()
    page.keyboard.type("eeth\n")
    route = saved_route(page, voyage)
    assert [each.to for each in route.legs] == ["Cape Sorrow", "The Teeth"]
    assert route.length == pytest.approx(1400, abs=10)


def test_typing_one_legs_miles_refigures_the_next_and_is_marked_unsaved(gm_page, campaign):
    a_map(campaign, Grey_Quay=(100, 500))
    legs = [TypedLeg("Cape", 100, 0), TypedLeg("Wick", 400, 0)]
    page, voyage = gm_page, put_to_sea(campaign, legs=legs, options=Options(route=True))
    page.goto(f"/voyages/{voyage.pk}/route/")
    expect(page.get_by_text("Not saved yet")).to_be_hidden()
    for typed, left in (("300", "200"), ("50", "450")):
        leg(page, 1).get_by_label("Miles").fill(typed)
        page.keyboard.press("Tab")
        expect(leg(page, 2).get_by_label("Miles")).to_have_value(left)
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    assert_sound(page)


def test_with_no_map_a_waypoint_is_chosen_by_keyboard(gm_page, campaign):
    page = gm_page
    voyage = plotting(page, campaign, miles=1000)
    page.locator("#chart").press("Enter")
    page.keyboard.type("Halfway\n")
    [only] = saved_route(page, voyage).legs
    assert (only.to, round(only.x), round(only.y)) == ("Halfway", 0, 500)


def test_a_players_view_stays_on_the_same_water_through_an_update(new_page, campaign, link):
    page, voyage = new_page(), put_to_sea(campaign, pause="never")
    page.goto(f"/p/{link.token}/")
    chart = page.locator("#recent-chart")
    chart.scroll_into_view_if_needed()

    def from_middle(name):
        return [a - b for a, b in zip(middle(sign(page, name)), middle(chart), strict=True)]

    _, first = from_middle("Grey Quay")
    chart.press("+")
    x, y = middle(chart)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y - 100, steps=4)
    page.mouse.up()
    moved = from_middle("Grey Quay")
    assert moved == pytest.approx([80, 1.5 * first - 100], abs=2)
    order(voyage)
    expect(chart.locator(".drawn:visible")).to_have_attribute(
        "aria-label", re.compile("120 miles sailed")
    )
    assert from_middle("Grey Quay") == pytest.approx(moved, abs=2)
    chart.press("0")
    assert from_middle("Grey Quay") == pytest.approx([0, first], abs=2)


def test_a_pinch_zooms_and_fetches_a_sharper_map(new_phone, gm, campaign):
    page, map = new_phone(gm), a_map(campaign)
    page.goto(f"/campaigns/{campaign.pk}/charts/{map.pk}/")
    image, width = page.locator(".narrow image"), map_box(page)["width"]
    expect(image).to_have_attribute("href", re.compile("side=1024$"))
    x, y = middle(page.locator("#chart"))
    screen = page.context.new_cdp_session(page)
    for kind, gaps in (("Start", [20]), ("Move", [40, 70, 100])):
        for gap in gaps:
            fingers = [{"x": x - gap, "y": y}, {"x": x + gap, "y": y}]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(image).to_have_attribute("href", re.compile("side=2048$"))
    assert map_box(page)["width"] == pytest.approx(5 * width, rel=0.02)


def test_a_click_on_the_bridges_chart_puts_miles_in_a_form(gm_page, campaign):
    page, voyage = gm_page, put_to_sea(campaign, legs=[TypedLeg("Wick", 300, 90)])
    page.goto(voyage.get_absolute_url())
    form = "<form><input type=hidden id=point data-chart=chart>"
    page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", form)
    x, y = middle(sign(page, "Wick"))
    page.mouse.click(x - 5, y + 5)
    expect(page.locator("#point")).to_have_value("300, 0")


def test_a_port_is_marked_on_a_blank_chart_and_removed_only_after_a_question(gm_page, campaign):
    page = gm_page
    page.goto(f"/campaigns/{campaign.pk}/charts/")
    page.get_by_role("button", name="Use a blank chart").click()
    expect(page.locator("#chart[data-picking]")).to_be_visible()
    page.locator("#chart").click()
    page.keyboard.type("Wick\n")
    page.get_by_role("link", name="Wick").click()
    remove = page.get_by_role("button", name="Remove", exact=True)
    page.once("dialog", lambda dialog: dialog.dismiss())
    remove.click()
    assert campaign.places.get().spot == pytest.approx((10_000, 10_000), abs=2)
    page.once("dialog", lambda dialog: dialog.accept())
    remove.click()
    expect(page.get_by_text("Wick has been removed")).to_be_visible()
    assert not campaign.places.exists()


def test_the_heading_follows_undo_of_a_new_destination(gm_page, as_gm, campaign):
    page, voyage = gm_page, put_to_sea(campaign, options=Options(route=True))
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Wick")
    plotter.save()
    page.goto(voyage.get_absolute_url())
    expect(page.locator("h1")).to_contain_text("Grey Quay to Wick")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("h1")).to_contain_text("Grey Quay to Far Skerry")


def test_a_click_whose_reply_is_lost_is_drawn_once_with_its_name(gm_page, campaign):
    def lose_reply(route):
        route.fetch()
        route.abort()

    a_map(campaign, Grey_Quay=(100, 500))
    page = gm_page
    voyage = plotting(page, campaign)
    page.route("**/route/", lose_reply, times=1)
    click_map(page, 100, 200)
    page.keyboard.type("The Teeth\n")
    assert [each.to for each in saved_route(page, voyage).legs] == ["The Teeth"]
