"""axe in both themes, and no sideways scroll, on each page and state of a voyage."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from hazards.engine.commands import Appoint, CallOff, Day, Incident
from hazards.engine.dice import Dice
from hazards.engine.state import SWITCHES, Options
from ships.services import fit_out, officer_link
from shipslog.demo import make_demo
from tests.browser.bridge import button, type_dice
from tests.browser.looks import assert_sound
from tests.voyages.sailing import hazard, holder, order, put_to_sea, resolve
from voyages.services.plans import make_plan

EVERYTHING = Options(sailing="wind", **dict.fromkeys(SWITCHES, True))


def look_at(page, url):
    page.goto(url)
    page.evaluate(
        "document.querySelectorAll('main details:not(.menu)').forEach(d => d.open = true)"
    )
    assert_sound(page)


def test_the_bridge_and_a_phone_in_the_demo(gm_page, new_phone, gm):
    voyage = make_demo(gm=gm)
    voyage.seed = "test"
    voyage.save()
    phone, link = new_phone(), officer_link(officer=holder(voyage, "captain"))
    look_at(gm_page, voyage.get_absolute_url())
    order(voyage, Appoint(post="surgeon"))
    order(voyage, hazard("fire"))
    look_at(gm_page, voyage.get_absolute_url())
    look_at(phone, link.get_absolute_url())
    resolve(voyage, ends=True)
    order(voyage, hazard("conflict", 30))
    look_at(gm_page, voyage.get_absolute_url())
    resolve(voyage)
    look_at(gm_page, voyage.get_absolute_url())
    order(voyage, CallOff())
    look_at(gm_page, voyage.get_absolute_url())
    look_at(phone, link.get_absolute_url())
    look_at(phone, reverse("players-rules", args=[link.token, voyage.pk]))
    look_at(phone, reverse("players-bonuses", args=[link.token]))


@pytest.fixture
def in_port(campaign):
    ship = fit_out(campaign=campaign, name="Wwwwwwwwww" * 8, preset="galley")
    voyage = put_to_sea(campaign, ship=ship, options=EVERYTHING, origin="Mmmmmmmmmm" * 8)
    order(voyage, Incident(title="Rammed", damage=Dice.parse("40")))
    make_plan(voyage=voyage, day=3, mile=None, orders=Day(hazard="none"), note="An *island*")
    return voyage


def test_the_forms_that_open_over_the_bridge(gm_page, in_port):
    look_at(gm_page, in_port.get_absolute_url())
    names = ["day", "incident", "appoint", "options"]
    for path in [
        *names,
        # These three are tabs of the dialog above.
        "table",
        "adopt",
        "call-off",
        "days/0/notes",
        f"people/{holder(in_port, 'cook').key}",
        # It is reached from the dialog above.
        f"officers/{holder(in_port, 'cook').key}",
    ]:
        gm_page.locator(f'a[href$="/{path}/"]').first.dispatch_event("click")
        expect(gm_page.locator(f'#sheet form[action$="/{path}/"]')).to_be_visible()
        assert_sound(gm_page)
        gm_page.keyboard.press("Escape")


def test_the_other_pages_of_a_voyage(gm_page, campaign, link, in_port):
    for name in ("voyage-plans", "voyage-rules", "voyage-export", "order-incident"):
        look_at(gm_page, reverse(name, args=[in_port.pk]))
    look_at(gm_page, reverse("shortcuts"))
    look_at(gm_page, link.get_absolute_url())
    ship = fit_out(campaign=campaign, name="Petrel", preset="knorr")
    look_at(gm_page, reverse("voyage-new", args=[ship.pk]))
    look_at(gm_page, reverse("quick-hazard", args=[ship.pk]))
    button(gm_page, "Face it").click()
    expect(gm_page.locator("input.die")).to_have_count(5)
    assert_sound(gm_page)
    type_dice(gm_page, 20, 20, 20, 20, 20)
    assert_sound(gm_page)
