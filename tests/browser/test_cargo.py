import pytest
from playwright.sync_api import expect

from hazards.engine.commands import Buy, ShareOut
from hazards.engine.state import Options
from tests.browser.bridge import button, expect_day
from tests.browser.looks import assert_sound
from tests.voyages.sailing import order, put_to_sea

pytestmark = pytest.mark.slow


def test_buy_sugar_sell_it_and_share_out(gm_page, new_phone, campaign, link):
    options, page, phone = Options(cargo=True, ports=True), gm_page, new_phone()
    voyage = put_to_sea(campaign, miles=120, rules="none", options=options, loaded={"purse": 3000})
    page.goto(voyage.get_absolute_url())
    phone.goto(link.get_absolute_url())
    reckoning = page.locator(".reckoning")

    page.get_by_role("link", name="Cargo…").click()
    page.get_by_label("Goods").fill("sugar")
    page.get_by_label("Tons").fill("40")
    page.get_by_label("Price a ton").fill("50")
    expect(reckoning).to_contain_text("2,000 gp")
    expect(reckoning).to_contain_text("60 tons")
    button(page, "Log it").click()
    expect(page.locator("#cargo")).to_contain_text("40 of 100 tons")
    expect(phone.locator("#cargo")).to_contain_text("Sugar")

    button(page, "Next day").click()
    expect_day(page, 1)
    page.get_by_role("link", name="Cargo…").click()
    page.get_by_label("Sell").check()
    page.get_by_label("Price a ton").fill("80")
    expect(reckoning).to_contain_text("1,200 gp")
    button(page, "Log it").click()
    expect(page.locator("#stock")).to_contain_text("4,200 gp")

    page.locator("#more > summary").click()
    page.get_by_role("link", name="Share out").click()
    page.get_by_label("Sum to share").fill("3,700")
    expect(page.locator("#gets-share-captain")).to_have_text("200 gp")
    button(page, "Share it out").click()
    expect(phone.locator("#shares-had")).to_contain_text("200 gp")

    phone.get_by_role("link", name="Ship", exact=True).click()
    phone.get_by_role("link", name="The ship’s books").click()
    expect(phone.get_by_role("row", name="Shared out")).to_contain_text("500.00")


def test_the_pages_are_sound(gm_page, campaign, link):
    options = Options(cargo=True, ports=True)
    voyage = put_to_sea(campaign, options=options, loaded={"purse": 3000})
    order(voyage, Buy(goods="Sugar", tons=120, price=900, owner="Wick"))
    order(voyage, ShareOut(amount=900, shares={"captain": 2}))
    for url in (
        *(f"/voyages/{voyage.pk}/{page}/" for page in ("cargo", "share-out", "market")),
        *(f"/ships/{voyage.ship_id}/{page}/" for page in ("hold", "books")),
        f"/p/{link.token}/prices/",
    ):
        gm_page.goto(url)
        assert_sound(gm_page)
