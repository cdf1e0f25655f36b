from playwright.sync_api import expect

from tests.voyages.sailing import hazard, order, put_to_sea, resolve


def test_the_gm_rewrites_a_day_and_a_phone_follows(gm_page, new_phone, campaign, link):
    voyage = put_to_sea(campaign)
    order(voyage, hazard("storm"))
    resolve(voyage, 1)
    phone = new_phone()
    phone.goto(link.get_absolute_url())
    gm_page.goto(voyage.get_absolute_url())
    gm_page.locator("#day-1").get_by_role("link", name="Rewrite").click()
    gm_page.get_by_label("Headline").fill("The great gale")
    gm_page.get_by_role("button", name="Save").click()
    for page in (gm_page, phone):
        expect(page.locator("#day-1")).to_contain_text("The great gale.")
