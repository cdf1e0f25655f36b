from playwright.sync_api import expect

from tests.browser.bridge import from_more
from tests.browser.looks import assert_sound
from tests.company.fleet import days, flagship, order
from tests.voyages.sailing import hazard
from voyages.models import Voyage


def test_a_prize_is_taken_weathers_a_storm_and_hands_over_her_gold(
    gm_page, new_phone, campaign, link
):
    petrel, page = flagship(campaign), gm_page
    order(petrel)
    page.goto(petrel.get_absolute_url())
    from_more(page, "Prizes and company")
    page.get_by_label("She is").select_option("cog")
    for label, typed in {"Her name": "Gull", "Hands to send": "8", "Her purse": "300"}.items():
        page.get_by_label(label).fill(typed)
    page.get_by_label("Hull", exact=True).fill("20")
    page.get_by_label("Goods").first.fill("Sugar")
    page.get_by_label("Tons").first.fill("40")
    page.get_by_label("Prize master").select_option("first_mate")
    page.get_by_role("button", name="Take her").click()
    page.get_by_label("Send them, and leave their posts vacant").check()
    assert_sound(page)
    page.get_by_role("button", name="Take her").click()
    expect(page.locator("#in-company")).to_contain_text("Hull 65/85")
    gull = Voyage.objects.get(ship__name="Gull")

    page.get_by_role("link", name="Pass across").last.click()
    page.locator("#sheet").get_by_role("link", name="Gull").click()
    expect(page.locator("#sheet-title")).to_have_text("Pass across from Gull")
    page.get_by_label("From the purse").fill("300")
    page.get_by_role("button", name="Send it across").click()
    expect(page.locator("#live")).to_contain_text("took in 300 gp from Gull")

    from_more(page, "Prizes and company", "Join or part")
    page.get_by_role("group", name="Stop for the checks of").get_by_label("Gull").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#sheet")).to_be_hidden()
    order(petrel, hazard("storm", 5))
    expect(page.locator("#held-up")).to_be_visible()
    assert_sound(page)
    page.get_by_role("link", name="Go aboard Gull").click()
    page.locator(".call button.primary").click()
    expect(page.get_by_role("button", name="Next day")).to_be_visible()
    assert days(petrel, gull) == [2, 1]

    phone = new_phone()
    phone.goto(link.get_absolute_url())
    expect(phone.locator("#in-company")).to_contain_text("Gull")
