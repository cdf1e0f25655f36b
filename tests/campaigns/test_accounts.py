import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns import accounts
from campaigns.services import create_unattended_gm
from tests.conftest import PASSWORD, signed_in

NEW = "two reefs in the main"
ACCOUNT = {"username": "mate", "password1": NEW, "password2": NEW}


@pytest.fixture
def welcome(db):
    return reverse("welcome", args=[accounts.welcome_token()])


def sign_in(password, path="/login/", username="gm", **meta):
    return Client().post(path, {"username": username, "password": password}, **meta)


def test_the_first_accounts_link_works_once(as_stranger, welcome):
    assert "Fit out a ship" in as_stranger.post(welcome, ACCOUNT, follow=True).text
    assert accounts.first_gm().check_password(NEW)
    assert Client().post(welcome, ACCOUNT | {"username": "second"}).status_code == 404


def test_there_is_no_sign_up_without_the_link(as_stranger):
    assert accounts.welcome_token() not in as_stranger.get("/", follow=True).text
    assert as_stranger.post("/welcome/guess/", ACCOUNT).status_code == 404


def test_a_weak_password_is_refused_and_the_name_is_kept(as_stranger, welcome):
    reply = as_stranger.post(welcome, ACCOUNT | {"password1": "password", "password2": "password"})
    assert reply.status_code == 422
    assert "too common" in reply.text
    assert 'value="mate"' in reply.text


def test_settings_make_the_first_account_and_never_reset_it(db, settings):
    settings.ADMIN_USER, settings.ADMIN_PASSWORD = "gm", PASSWORD
    create_unattended_gm()
    settings.ADMIN_PASSWORD = NEW
    create_unattended_gm()
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("onward", "lands"),
    [
        ("/password/", "/password/"),
        ("//example.org/", "/"),
        ("https://example.org/", "/"),
        ("x", "/"),
    ],
)
def test_signing_in_leads_only_to_our_own_pages(gm, onward, lands):
    assert sign_in(PASSWORD, f"/login/?next={onward}").url == lands


def test_signing_out(as_gm):
    as_gm.post("/logout/")
    assert as_gm.get("/").url == "/login/"


def test_five_failures_lock_that_caller_out(gm):
    assert [sign_in("wrong").status_code for _ in range(5)] == [422, 422, 422, 422, 429]
    assert "Too many attempts" in sign_in(PASSWORD).text


def test_a_lockout_spares_others_at_the_same_table(gm, other_gm):
    for _ in range(5):
        sign_in("wrong")
    assert sign_in(PASSWORD, username="other-gm").status_code == 302


def test_behind_a_proxy_one_persons_failures_lock_out_nobody_else(gm, settings):
    settings.PROXIES = 1
    for n in range(5):
        sign_in("wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}, 203.0.113.9")
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR="203.0.113.9").status_code == 429
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.1").status_code == 302


def test_with_no_proxy_a_forwarding_header_is_not_believed(gm):
    for n in range(5):
        sign_in("wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}")
    assert sign_in(PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.99").status_code == 429


@pytest.mark.parametrize("username", ["", "g\0m", "x" * 5000])
def test_a_mangled_username_is_only_refused(gm, username):
    assert sign_in(PASSWORD, username=username).status_code == 422


def test_changing_the_password_signs_out_other_devices(gm, as_gm):
    elsewhere = signed_in(gm)
    change = {"old_password": "wrong", "new_password1": NEW, "new_password2": NEW}
    assert as_gm.post("/password/", change).status_code == 422
    as_gm.post("/password/", change | {"old_password": PASSWORD})
    assert as_gm.get("/").status_code == 200
    assert elsewhere.get("/").status_code == 302
    assert sign_in(NEW).status_code == 302
