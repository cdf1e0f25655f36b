from django.urls import reverse
from playwright.sync_api import expect

from campaigns import accounts, services
from campaigns.models import Campaign
from tests.browser.looks import assert_sound


def test_a_newcomer_makes_an_account_and_reaches_the_shipyard_in_one_click(new_page):
    page = new_page()
    page.goto(reverse("welcome", args=[accounts.welcome_token()]))
    assert_sound(page)
    page.get_by_label("Username").fill("gm")
    page.get_by_label("Password", exact=True).fill("two reefs in the main")
    page.get_by_label("Password again").fill("two reefs in the main")
    page.keyboard.press("Enter")
    page.wait_for_url("/")
    assert_sound(page)
    page.get_by_role("button", name="Fit out a ship").click()
    page.wait_for_url("**/ships/new/")


def test_a_campaigns_pages_are_sound(gm_page, campaign, co_gm):
    services.rename_campaign(campaign=campaign, name="W" * 80)
    services.invite_gm(campaign=campaign)
    tabs = [reverse(f"campaign-{tab}", args=[campaign.pk]) for tab in ("share", "settings")]
    for path in ("/", "/login/", "/nowhere/", *tabs):
        gm_page.goto(path)
        assert_sound(gm_page)


def test_the_calendar_is_rearranged_and_enter_saves_it(gm_page, campaign):
    gm_page.goto(reverse("campaign-calendar", args=[campaign.pk]))
    gm_page.get_by_role("link", name="Make your own").click()
    gm_page.get_by_label("Name, row 1", exact=True).fill("Rime")
    gm_page.get_by_label("Add below row 1", exact=True).click()
    expect(gm_page.get_by_label("Name, row 2")).to_be_empty()
    assert_sound(gm_page)
    gm_page.get_by_label("Name, row 2").fill("Lantern Night")
    gm_page.get_by_label("Festival, row 2").check()
    gm_page.get_by_label("Days, row 2", exact=True).fill("1")
    gm_page.keyboard.press("Enter")
    expect(gm_page.get_by_text("The calendar is saved.")).to_be_visible()
    calendar = Campaign.objects.get().world_calendar
    assert [calendar.date(n) for n in (30, 31, 32)] == ["30 Rime 1", "Lantern Night 1", "1 Thaw 1"]


def test_a_failed_request_is_shown(gm_page, campaign):
    gm_page.goto(reverse("campaign-calendar", args=[campaign.pk]) + "?own")
    gm_page.context.set_offline(True)
    gm_page.get_by_label("Remove row 2").click()
    expect(gm_page.get_by_role("alert")).to_contain_text("cannot be reached")
    gm_page.context.set_offline(False)
    gm_page.get_by_label("Remove row 2").click()
    expect(gm_page.get_by_role("alert")).to_be_hidden()


def test_the_link_is_copied_and_is_replaced_only_when_confirmed(new_page, gm, link, live_server):
    page = new_page(gm, permissions=["clipboard-read", "clipboard-write"])
    page.goto(reverse("campaign-share", args=[link.campaign_id]))
    page.get_by_role("button", name="Replace the link").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == live_server + link.get_absolute_url()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Replace the link").click()
    expect(page.get_by_text("This is the new link.")).to_be_visible()


def test_the_chosen_theme_is_remembered(gm_page):
    gm_page.goto("/")
    gm_page.get_by_label("Switch between day and night").click()
    gm_page.reload()
    expect(gm_page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_breach_of_the_security_policy_would_fail_a_test(gm_page, console_errors):
    gm_page.goto("/")
    with gm_page.expect_console_message():
        gm_page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in console_errors.pop()
