"""What Shipslog says when it will not show a page, and the way on from there."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns import services
from campaigns.accounts import welcome_token
from tests.campaigns.test_accounts import ACCOUNT
from tests.conftest import PASSWORD
from tests.routes.forms import forms_on

GM = {"username": "gm", "password": PASSWORD}


@pytest.fixture
def page(campaign):
    return f"/campaigns/{campaign.pk}/settings/"


def send(client, shown, typed):
    """Sends the page's last form, and follows a redirect."""
    reply = list(forms_on(shown))[-1].send(client, typed)
    return client.get(reply["Location"]) if reply.status_code == 302 else reply


def test_a_gm_is_led_to_sign_in_and_back(as_stranger, page):
    refused = as_stranger.get(page + "?a=1&b=2")
    assert (refused.status_code, refused.has_header("Shipslog-Gone")) == (404, False)
    assert send(as_stranger, refused, GM).wsgi_request.get_full_path() == page + "?a=1&b=2"


def test_the_page_is_the_same_whether_or_not_anything_is_there(as_stranger, campaign):
    def seen(number):
        text = as_stranger.get(f"/campaigns/{number}/settings/").text
        return re.sub(rf'value="\w+"|%2F{number}%2F', "", text)

    assert seen(campaign.pk) == seen(campaign.pk + 1000)


def test_what_was_typed_outlives_a_wrong_password_and_the_sign_in(campaign, page):
    browser, name = Client(enforce_csrf_checks=True), 'The "Long" <Reach> Ærø'
    browser.get("/login/")
    typed = {"name": name, "once": "t", "csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    shown = browser.post(page, typed, headers={"Referer": f"http://testserver{page}"})
    assert "not lost" in shown.text
    shown = send(browser, shown, GM | {"password": "wrong"})
    shown = send(browser, shown, GM)
    assert f'href="{page}">Leave it unsent' in shown.text
    assert "The campaign is renamed" in send(browser, shown, {}).text
    campaign.refresh_from_db()
    assert campaign.name == name


def test_signing_in_as_someone_else_gains_nothing(as_stranger, campaign, other_gm, page):
    shown = as_stranger.post(page, {"name": "Mine now"})
    shown = send(as_stranger, shown, GM | {"username": "other-gm"})
    assert send(as_stranger, shown, {}).status_code == 404


@pytest.mark.parametrize(
    ("path", "sent"),
    [("/password/", {"old_password": "x"}), ("/import/", {"file": SimpleUploadedFile("a", b"1")})],
)
def test_neither_a_password_nor_a_file_is_kept(as_stranger, path, sent):
    shown = as_stranger.post(path, sent).text
    assert 'name="unsent"' not in shown
    assert "What you sent was not saved" in shown


def test_a_live_page_is_told_where_to_sign_in(as_stranger):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/voyages/7/"}
    reply = as_stranger.post("/voyages/7/undo/", headers=headers)
    assert reply["Shipslog-Sign-In"] == "/login/?next=%2Fvoyages%2F7%2F"


def test_what_is_gone_says_so_in_a_header(as_stranger, as_other_gm, link, page):
    services.replace_link(link=link)
    for reply in (as_stranger.get(link.get_absolute_url()), as_other_gm.get(page)):
        assert (reply.status_code, reply["Shipslog-Gone"]) == (404, "1")
        assert not reply.has_header("Shipslog-Sign-In")


def test_a_used_invitation_and_a_used_welcome_say_what_they_are(as_stranger, campaign):
    join = f"/join/{services.invite_gm(campaign=campaign).token}/"
    Client().post(join, ACCOUNT)
    assert "This invitation is no longer open" in as_stranger.get(join).text
    assert "first account only" in as_stranger.get(f"/welcome/{welcome_token()}/").text


def test_a_long_paste_is_not_blamed_on_the_address(as_gm, campaign):
    reply = as_gm.post(f"/campaigns/{campaign.pk}/ships/import/", {"text": "x" * 2_700_000})
    assert reply.status_code == 400
    assert "up to 2.5\xa0MB of typed or pasted text" in reply.text
    assert "SHIPSLOG_PUBLIC_URL" not in reply.text
    assert "SHIPSLOG_PUBLIC_URL" in as_gm.get("/", HTTP_HOST="unknown.test").text


def test_a_large_upload_from_a_signed_out_gm_leads_to_sign_in(as_stranger):
    reply = as_stranger.post("/import/", {"file": SimpleUploadedFile("a", b"1" * 1_100_000)})
    assert (reply.status_code, reply["Shipslog-Sign-In"]) == (413, "/login/")
