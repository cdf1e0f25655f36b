from playwright.sync_api import expect

from tests.browser.charts import middle, point_out, sign
from tests.others.sea import eastward


def test_the_gm_points_a_ship_onto_the_chart_and_meets_her(gm_page, campaign):
    voyage = eastward(campaign)
    gm_page.goto(voyage.get_absolute_url())
    gm_page.mouse.click(300, 250)
    point_out(gm_page, "Put a ship here")
    gm_page.get_by_label("Name", exact=True).fill("Marigold")
    gm_page.mouse.click(600, 550)
    expect(gm_page.get_by_label("Sail there")).to_be_checked()
    gm_page.locator("#sheet .primary").click()
    gm_page.mouse.click(*middle(sign(gm_page, "Marigold")))
    point_out(gm_page, "Her orders")
    expect(gm_page.locator("#sheet")).to_contain_text("to the south-east")
    gm_page.get_by_role("button", name="Meet her now").click()
    expect(gm_page.get_by_role("heading", name="A sail: Marigold")).to_be_visible()
