"""Half-written forms, and fields that a phone can type in."""

import pytest
from playwright.sync_api import expect

from hazards.engine.packs import built_in
from hazards.services import add_house_rules
from ships.services import officer_link
from tests.browser.bridge import button
from tests.voyages.sailing import hazard, holder, order, put_to_sea

pytestmark = pytest.mark.slow


@pytest.fixture
def editor(gm_page, campaign):
    rules = add_house_rules(campaign=campaign, pack=built_in("standard"))
    gm_page.goto(rules.get_absolute_url())
    gm_page.get_by_role("link", name="Add a hazard").click()
    gm_page.wait_for_load_state()
    return gm_page


def warns_on_leaving(page):
    asked = []

    def stay(question):
        asked.append(question.type)
        question.dismiss()

    page.on("dialog", stay)
    page.get_by_role("link", name="Cancel").click()
    page.remove_listener("dialog", stay)
    return asked == ["beforeunload"]


def test_leaving_an_untouched_form_asks_nothing(editor):
    assert not warns_on_leaving(editor)


def test_leaving_a_half_written_hazard_warns_even_after_a_refusal(editor):
    editor.get_by_label("Name", exact=True).fill("Whirlpool")
    assert warns_on_leaving(editor)
    editor.get_by_label("Name", exact=True).fill("")
    button(editor, "Save").click()
    expect(editor.get_by_text("Nothing is saved yet")).to_be_visible()
    editor.wait_for_load_state()
    assert warns_on_leaving(editor)


def test_escape_asks_before_it_closes_a_half_written_dialog(gm_page, campaign):
    gm_page.goto(put_to_sea(campaign).get_absolute_url())
    questions = []
    gm_page.on("dialog", lambda it: (questions.append(it.message), it.dismiss()))
    for typed in ("", "A whale"):
        gm_page.get_by_role("link", name="Log an incident").click()
        gm_page.get_by_label("What happened").fill(typed)
        gm_page.keyboard.press("Escape")
        expect(gm_page.get_by_role("dialog")).to_be_visible(visible=bool(typed))
    assert questions == ["Close this, and lose what you typed?"]


def test_no_field_is_small_enough_for_an_iphone_to_zoom_in_on(new_phone, gm, campaign):
    phone, voyage = new_phone(gm), put_to_sea(campaign)
    order(voyage, hazard("fire"))
    captain = officer_link(officer=holder(voyage, "captain"))
    for page in (voyage, captain):
        phone.goto(page.get_absolute_url())
        sizes = phone.locator("input:not([type=hidden]), select, textarea").evaluate_all(
            "fields => fields.map((it) => parseFloat(getComputedStyle(it).fontSize))"
        )
        assert min(sizes) >= 16
