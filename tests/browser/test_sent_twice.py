"""A reply that never comes, and a form that is refused before it is read."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from hazards.engine.packs import built_in
from hazards.services import add_house_rules
from ships.services import officer_link
from tests.browser.bridge import button, expect_day
from tests.conftest import PASSWORD
from tests.voyages.sailing import holder, order, put_to_sea, state


def lose_one_reply(page, path):
    """The server gets the next POST to `path`, and the page no reply. Lists the lost statuses."""
    lost = []

    def lose(route):
        if lost or route.request.method != "POST":
            return route.continue_()
        lost.append(route.fetch(max_redirects=0).status)
        # A 204 leaves a plain form on the screen, as a slow reply does.
        return route.fulfill(status=204) if route.request.is_navigation_request() else route.abort()

    page.route(f"**{path}", lose)
    return lost


def test_fit_her_out_twice_makes_one_ship(gm_page, campaign):
    gm_page.goto(f"/campaigns/{campaign.pk}/ships/new/")
    lose_one_reply(gm_page, "/ships/new/")
    gm_page.get_by_label("Her name").fill("Petrel")
    with gm_page.expect_response("**/ships/new/"):
        button(gm_page, "Fit her out").click(no_wait_after=True)
    assert campaign.ships.count() == 1
    button(gm_page, "Fit her out").click()
    expect(gm_page.get_by_role("heading", level=1)).to_contain_text("Petrel")
    assert campaign.ships.count() == 1


def test_an_incident_whose_reply_is_lost_does_its_damage_once(gm_page, campaign):
    voyage = put_to_sea(campaign)
    gm_page.goto(voyage.get_absolute_url())
    lost = lose_one_reply(gm_page, "/incident/")
    gm_page.get_by_role("link", name="Log an incident").click()
    gm_page.get_by_label("What happened").fill("Rammed")
    gm_page.get_by_label("Hull: damage").fill("30")
    button(gm_page, "Log it").click()
    expect(gm_page.locator("dialog [data-trouble]")).to_be_visible()
    button(gm_page, "Log it").click()
    expect(gm_page.get_by_role("dialog")).to_be_hidden()
    assert (lost, state(voyage).ship.damage) == ([204], 30)


def test_an_entry_whose_reply_is_lost_is_written_once(new_phone, campaign):
    voyage, phone = put_to_sea(campaign), new_phone()
    phone.goto(officer_link(officer=holder(voyage, "cook")).get_absolute_url())
    lost = lose_one_reply(phone, "/write/")
    pen = phone.get_by_label("Write in the log")
    pen.fill("The galley is filthy.")
    button(phone, "Sign it").click()
    expect(phone.locator("#trouble")).to_be_visible()
    # The page is drawn again before the retry.
    voyage.refresh_from_db()
    order(voyage)
    expect_day(phone, 1)
    button(phone, "Sign it").click()
    expect(pen).to_have_value("")
    assert (lost, voyage.notes.count()) == ([200], 1)


def test_a_gm_who_was_signed_out_loses_nothing(gm_page, campaign):
    gm_page.goto(f"/campaigns/{campaign.pk}/ships/new/")
    gm_page.get_by_label("Her name").fill("Petrel")
    Session.objects.all().delete()
    button(gm_page, "Fit her out").click()
    gm_page.get_by_label("Username").fill("gm")
    gm_page.get_by_label("Password").fill(PASSWORD)
    button(gm_page, "Sign in").click()
    button(gm_page, "Send it now").click()
    expect(gm_page.get_by_role("heading", level=1)).to_contain_text("Petrel")


def test_a_refused_uploads_message_is_on_the_screen(new_phone, gm, campaign):
    phone, rules = new_phone(gm), add_house_rules(campaign=campaign, pack=built_in("standard"))
    phone.on("dialog", lambda question: question.accept())
    for path, label in [
        (f"/campaigns/{campaign.pk}/rules/", "Upload"),
        (rules.get_absolute_url(), "Replace"),
        (f"/campaigns/{campaign.pk}/charts/", "Upload the map"),
    ]:
        phone.goto(path)
        file = {"name": "wrong.txt", "mimeType": "text/plain", "buffer": b"= nonsense"}
        phone.locator("input[type=file]").set_input_files(file)
        button(phone, label).click()
        expect(phone.locator(".errorlist")).to_be_in_viewport(ratio=1)
