from playwright.sync_api import expect

from hazards.engine.commands import Meet
from tests.browser.looks import assert_sound
from tests.chase.sails import MARIGOLD
from tests.company.fleet import flagship
from tests.voyages.sailing import order


def test_from_a_sail_to_a_prize_on_one_card(gm_page, campaign):
    page, voyage = gm_page, flagship(campaign)
    order(voyage, Meet(ship=MARIGOLD, response="hail"))
    page.goto(voyage.get_absolute_url())
    page.locator("#chart").press("ArrowUp")
    page.get_by_role("button", name="Chase", exact=True).click()
    expect(page.locator(".chase-track")).to_be_in_viewport(ratio=1)
    mark, card = (page.locator(it).bounding_box() for it in ("[data-run]", "#meeting"))
    assert 44 < mark["y"] < card["y"] - mark["height"]
    assert_sound(page)

    page.get_by_role("link", name="End it by a ruling…").click()
    page.get_by_role("button", name="End it", exact=True).click()
    page.get_by_role("link", name="A fight…").click()
    page.get_by_label("Her hull: damage").fill("40")
    page.get_by_label("Strikes").check()
    assert page.locator("#sheet").evaluate("it => it.scrollHeight <= it.clientHeight")
    assert_sound(page)
    page.get_by_role("button", name="Log it").click()

    page.get_by_role("link", name="Take her as a prize…").click()
    page.get_by_role("button", name="Take her", exact=True).click()
    expect(page.locator("#panels")).to_contain_text("45/85")
