import pytest
from playwright.sync_api import expect

from hazards.engine.commands import Buy, ShareOut
from hazards.engine.state import Options
from tests.browser.bridge import button, expect_day, from_more
from tests.browser.looks import assert_sound
from tests.voyages.sailing import order, put_to_sea

pytestmark = pytest.mark.slow


def test_buy_sugar_sell_it_and_share_out(gm_page, new_phone, campaign, link):
    options, page, phone = Options(cargo=True, ports=True), gm_page, new_phone()
    voyage = put_to_sea(campaign, miles=120, rules="none", options=options, loaded={"purse": 3000})
    page.goto(voyage.get_absolute_url())
    phone.goto(link.get_absolute_url())

    page.get_by_role("link", name="Go ashore").click()
    page.get_by_label("Sugar: tons").fill("40")
    page.get_by_label("Sugar: price").fill("50")
    expect(page.locator(".deal-row", has_text="Sugar")).to_contain_text("2,000")
    button(page, "Buy Sugar").click()
    expect(page.locator("#room")).to_have_text("60 tons")
    expect(phone.locator("#cargo")).to_contain_text("Sugar")
    page.get_by_role("link", name="Back aboard").click()

    button(page, "Next day").click()
    expect_day(page, 1)
    page.get_by_role("link", name="Go ashore").click()
    page.get_by_label("Sugar: price").first.fill("80")
    button(page, "Sell Sugar").click()
    expect(page.locator("#purse")).to_have_text("4,200 gp")
    page.get_by_role("link", name="Back aboard").click()
    expect(page.locator("#stock")).to_contain_text("4,200 gp")

    from_more(page, "Cargo and shares", "Share out")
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
        *(f"/voyages/{voyage.pk}/{page}/" for page in ("cargo", "share-out", "market", "port")),
        *(f"/ships/{voyage.ship_id}/{page}/" for page in ("hold", "books")),
        f"/p/{link.token}/prices/",
    ):
        gm_page.goto(url)
        assert_sound(gm_page)
