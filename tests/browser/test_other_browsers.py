"""A day on the bridge and a roll on a phone, in Firefox and in Safari's engine."""

import pytest

from ships.services import officer_link
from tests.browser import webdriver
from tests.conftest import PASSWORD
from tests.voyages.sailing import hazard, holder, order, pending, put_to_sea, resolve, state

pytestmark = pytest.mark.slow

ENTER = "\ue007"

NOTE_ERRORS = """
document.documentElement.dataset.errors = "";
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => {
    document.documentElement.dataset.errors += event.message ?? event.reason ?? event.blockedURI;
  });
}
"""


@pytest.fixture(params=[webdriver.firefox, webdriver.webkit], ids=["firefox", "webkit"])
def window(request, live_server, transactional_db, tmp_path):
    with request.param(tmp_path) as window:
        yield window


def open_page(window, url):
    window.goto(url)
    window.run(NOTE_ERRORS)


def expect_day(window, day):
    window.wait_for("document.querySelector('.today b').textContent === arguments[0]", f"Day {day}")


def assert_sound(window):
    """No script has failed, the page was never reloaded, and it is no wider than its window."""
    assert window.run("return document.documentElement.dataset.errors") == ""
    assert window.run(
        "const it = document.documentElement; return it.scrollWidth <= it.clientWidth"
    )


def test_a_day_on_the_bridge_and_a_roll_on_a_phone(window, live_server, campaign):
    site, voyage = live_server.url, put_to_sea(campaign)
    order(voyage, hazard("fog"))
    window.resize(1366, 860)
    window.goto(f"{site}/login/")
    window.type("Username", "gm")
    window.type("Password", PASSWORD)
    window.click("Sign in")
    window.wait_for_text(campaign.name)

    open_page(window, site + voyage.get_absolute_url())
    for post in ("Captain", "Quartermaster", "Crew"):
        window.type(f"{post}: die", "20")
    window.wait_for_text("24 pass")
    window.type("Crew: die", ENTER)
    window.click("Next day")
    expect_day(window, 2)
    window.click("Undo")
    expect_day(window, 1)
    window.click("Note")
    window.wait_for("document.activeElement.matches('dialog textarea')")
    window.type_here("A whale blew to windward.")
    window.press("dialog .primary")
    window.wait_for("!document.querySelector('dialog[open]')")
    window.wait_for_text("A whale blew to windward.")
    assert state(voyage).day == 1
    assert_sound(window)

    voyage.refresh_from_db()
    window.resize(450, 860)
    open_page(window, site + officer_link(officer=holder(voyage, "captain")).get_absolute_url())
    window.type("Write in the log", "I smell smoke.")
    order(voyage, hazard("fire", 5))
    window.type("What your own d20 shows", "17")
    window.click("Send")
    window.wait_for("document.querySelector('.my-roll .face')?.textContent === '17'")
    assert {row.post: row.value for row in pending(voyage).call.rows}["captain"] == 17
    voyage.refresh_from_db()
    resolve(voyage, ends=True, reason="Rain")
    window.wait_for("!document.querySelector('.my-roll')")
    assert window.value("Write in the log") == "I smell smoke."
    window.click("Sign it")
    window.wait_for_text("I smell smoke.")
    assert window.value("Write in the log") == ""
    assert_sound(window)
