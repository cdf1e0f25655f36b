from playwright.sync_api import expect

from tests.voyages.sailing import hazard, order, put_to_sea, resolve


def test_a_plain_link_that_takes_the_place_of_a_dialogs_leads_to_its_page(gm_page, campaign):
    page, voyage = gm_page, put_to_sea(campaign)
    order(voyage, hazard("fog"))
    page.goto(voyage.get_absolute_url())
    expect(page.locator("#course a")).to_have_text(["Ask the table…"])
    resolve(voyage, 20)
    page.get_by_role("link", name="Steer…").click()
    expect(page.get_by_role("heading", name="Her course")).to_be_visible()
    assert page.url.endswith("/route/")
