"""The table's screen, left alone on a television."""

from playwright.sync_api import expect

from ships.services import fit_out
from tests.browser.looks import assert_sound
from tests.voyages.sailing import hazard, order, put_to_sea, resolve
from voyages.services.notes import write_notes


def test_it_follows_play_untouched_and_keeps_all_in_view(new_page, campaign, link):
    screen = new_page()
    screen.goto(f"{link.get_absolute_url()}screen/")
    expect(screen.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    screen.context.set_offline(True)
    ship = fit_out(campaign=campaign, name="Her Serene Highness " * 3, preset="sailing-ship")
    voyage = put_to_sea(campaign, ship=ship)
    order(voyage, hazard("storm"))
    screen.context.set_offline(False)
    expect(screen.locator("#stage .face")).to_have_count(5)
    expect(screen.locator("#watching")).to_be_in_viewport(ratio=0.99)
    assert_sound(screen)

    resolve(voyage, 15)
    write_notes(voyage=voyage, day=1, texts={"public": ("", "It blew, and it blew. " * 200)})
    expect(screen.locator("#latest")).to_contain_text("It blew")
    for part in ("#fallen", "#her", "#heading"):
        expect(screen.locator(part)).to_be_in_viewport(ratio=0.99)
    assert screen.evaluate("document.body.scrollHeight <= innerHeight")
