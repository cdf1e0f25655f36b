from playwright.sync_api import expect

from hazards.engine.commands import Appoint, Incident
from hazards.engine.state import Options
from tests.browser.looks import assert_sound
from tests.voyages.jobs.inline_worker import run_jobs
from tests.voyages.sailing import order, put_to_sea
from voyages.jobs.worker import work


def test_a_gm_asks_the_odds_and_sees_them_go_out_of_date(gm_page, campaign):
    options, loaded = Options(sailing="wind", stores=True), {"food": 400, "water": 200}
    voyage = put_to_sea(campaign, preset="knorr", miles=400, options=options, loaded=loaded)
    order(voyage, Appoint(post="bosun"))
    order(voyage, Incident(title="A reef", seaworthiness=-8))
    page = gm_page
    page.goto(f"/voyages/{voyage.pk}/forecast/")
    assert_sound(page)

    page.get_by_label("Runs", exact=True).fill("400")
    page.get_by_label("A vacant post").select_option("bosun")
    page.get_by_label("better captain").check()
    page.get_by_label("repaired first").check()
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0")
    work()
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    assert_sound(page)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Carry on with it").click()

    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_label("Runs", exact=True).fill("half-typed")
    run_jobs()
    expect(page.get_by_role("img", name="Days to arrival")).to_be_visible()
    expect(page.get_by_role("row", name="Repairs first")).to_be_visible()
    expect(page.get_by_label("Runs", exact=True)).to_have_value("half-typed")
    assert_sound(page)

    order(voyage)
    expect(page.get_by_text("Out of date.")).to_be_visible(timeout=15_000)
