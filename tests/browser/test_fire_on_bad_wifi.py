"""A whole fire, played once on a clean connection and once on a bad one."""

import os
import time
from contextlib import suppress

import pytest
from django.urls import reverse
from playwright.sync_api import TimeoutError as NotThere

from campaigns.services import create_campaign
from ships.services import officer_link
from tests.browser.bridge import button, turn_to
from tests.browser.proxy import FAULTS, Seeded
from tests.voyages.sailing import holder, put_to_sea

pytestmark = pytest.mark.slow

SEED = os.environ.get("FAULT_SEED", "1")
# The dice that the captain, the first mate and the crew throw in each round. The bosun's phone
# rolls for itself, and the surgeon's sends a 12.
ROUNDS = [(1, 2, 1), (2, 1, 3), (20, 19, 20)]
IDLE = "!document.querySelector('.htmx-request')"


def insist(page, act, done):
    """As a person does: act, and act again if the page says to and does not show it done."""
    deadline = time.monotonic() + 120
    retry = page.get_by_role("alert").filter(has_text="try")
    act()
    while not done():
        assert time.monotonic() < deadline, page.locator("body").inner_text()
        if page.evaluate(IDLE) and retry.count() and not done():
            with suppress(NotThere):
                act(timeout=2000)
        page.wait_for_timeout(50)


def shows(page, selector, text=None):
    return lambda: page.locator(selector, has_text=text).count() > 0


def play_the_fire(site, voyage, gm, bosun, surgeon):
    gm.goto(site + voyage.get_absolute_url())
    for phone, post in ((bosun, "bosun"), (surgeon, "surgeon")):
        phone.goto(site + officer_link(officer=holder(voyage, post)).get_absolute_url())

    dialog = gm.get_by_role("dialog")
    insist(gm, gm.get_by_role("link", name="Set the day").click, dialog.is_visible)
    gm.get_by_label("Hazard", exact=True).select_option(label="Fire")
    gm.get_by_label("DC", exact=True).fill("15")
    insist(gm, button(gm, "Sail this day").click, dialog.is_hidden)

    for number, dice in enumerate(ROUNDS, 1):
        this_round = f"round {number}"
        for phone in (bosun, surgeon):
            phone.locator(".my-roll", has_text=this_round).wait_for(timeout=60_000)
        surgeon.get_by_label("What your own d20 shows").fill("12")
        insist(bosun, button(bosun, "Roll").click, shows(bosun, ".my-roll .face"))
        insist(surgeon, button(surgeon, "Send").click, shows(surgeon, ".my-roll .face"))

        pen = surgeon.get_by_label("Write in the log")
        pen.fill("More water!")
        insist(surgeon, button(surgeon, "Sign it").click, lambda pen=pen: not pen.input_value())

        gm.locator("#call-title", has_text=this_round).wait_for(timeout=60_000)
        gm.locator(".rollers .face").nth(1).wait_for(timeout=60_000)
        for field, die in zip(gm.locator("input.die").all(), dice, strict=True):
            field.fill(str(die))
        # Tied to this round, so that a retry can never resolve the next.
        resolve = gm.locator(".call", has_text=this_round).get_by_role("button", name="resolve")
        insist(gm, resolve.click, lambda resolve=resolve: not resolve.count())

    insist(gm, gm.get_by_role("link", name="Log an incident").click, dialog.is_visible)
    gm.get_by_label("What happened").fill("The galley stove was found red hot")
    insist(gm, button(gm, "Log it").click, dialog.is_hidden)
    for phone in (bosun, surgeon):
        turn_to(phone, "Log")
    for page in (gm, bosun, surgeon):
        page.locator("#day-1", has_text="red hot").wait_for(timeout=60_000)


def test_the_log_is_the_same_as_on_a_clean_connection(
    gm, as_gm, gm_page, new_phone, proxy, live_server
):
    pages = gm_page, new_phone(), new_phone()
    calm, stormy = (put_to_sea(create_campaign(gm=gm, name="The Salt Road")) for _ in range(2))
    proxy.choose = weather = Seeded(SEED)

    play_the_fire(live_server.url, calm, *pages)
    play_the_fire(proxy.url, stormy, *pages)
    proxy.wait_for_late_copies()

    def export(voyage, kind):
        return as_gm.get(reverse(f"export-{kind}", args=[voyage.pk])).getvalue().decode()

    assert export(calm, "md").count("More water!") == len(ROUNDS)
    for kind in ("md", "csv"):
        assert export(stormy, kind) == export(calm, kind)
    assert {fault for fault, write in weather.dealt if write} >= set(FAULTS)
