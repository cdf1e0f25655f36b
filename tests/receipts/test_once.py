"""The mechanism itself. tests/test_forms.py sends each form of the app through it."""

import re
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.test import Client
from django.urls import include, path
from django.utils import timezone
from PIL import Image

from campaigns.models import Campaign
from campaigns.services import invite_gm
from common.refusals import Refusal
from receipts import middleware, replies
from receipts.models import RECEIPT_LASTS, Receipt
from tests.conftest import PASSWORD, signed_in
from tests.routes.forms import forms_on

NEW = "/campaigns/new/"
SIGN_UP = {"username": "mate", "password1": PASSWORD, "password2": PASSWORD, "once": "t"}
hooks = defaultdict(lambda: lambda: None)


def scribble(request):
    """A view with a hook on each side of its write, which is in no transaction of its own."""
    hooks["before"]()
    made = Campaign.objects.create(name="Scribbled")
    hooks["after"]()
    return HttpResponse("a page") if "page" in request.POST else redirect(f"/made/{made.pk}/")


def change_of_mind(request):
    try:
        with transaction.atomic():
            Campaign.objects.create(name="Taken back")
            raise Refusal
    except Refusal:
        return scribble(request) if "then_write" in request.POST else redirect("/refused/")


urlpatterns = [
    path("scribble/", scribble),
    path("change-of-mind/", change_of_mind),
    path("", include("shipslog.urls")),
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture(autouse=True)
def _no_hooks():
    hooks.clear()


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def together(*sends):
    def run(send):
        try:
            return send()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sends)) as pool:
        return list(pool.map(run, sends))


@pytest.fixture
def in_two_processes(monkeypatch):
    """Requests share no lock but the database's."""

    class NoTurns:
        def setdefault(self, key, lock):
            return lock

    monkeypatch.setattr(middleware, "_turns", NoTurns())


def test_each_drawn_form_has_a_token_of_its_own(as_gm):
    pages = as_gm.get(NEW).text + as_gm.get(NEW).text
    tokens = re.findall(r'name="once" value="(\w+)"', pages)
    assert len(set(tokens)) == pages.count('method="post"') >= 4


@pytest.mark.parametrize(
    ("second", "made"),
    [
        ({"name": "Salt", "once": "t"}, 1),
        ({"name": "Salt", "once": "t", "csrfmiddlewaretoken": "drawn-since"}, 1),
        ({"name": "Pepper", "once": "t"}, 2),
        ({"name": "Salt", "once": "u"}, 2),
    ],
)
def test_only_the_same_token_with_the_same_content_is_a_repeat(as_gm, second, made):
    answers = as_gm.post(NEW, {"name": "Salt", "once": "t"}), as_gm.post(NEW, second)
    assert Campaign.objects.count() == len({reply["Location"] for reply in answers}) == made


def test_a_program_that_sends_no_token_writes_each_time(as_gm):
    for _ in range(2):
        as_gm.post(NEW, {"name": "Salt"})
    assert (Campaign.objects.count(), Receipt.objects.count()) == (2, 0)


def test_a_repeat_says_once_what_the_first_said(as_gm, campaign):
    for _ in range(2):
        reply = as_gm.post(f"/campaigns/{campaign.pk}/settings/", {"name": "New", "once": "t"})
    assert as_gm.get(reply["Location"]).text.count("The campaign is renamed.") == 1


def test_a_refused_write_stores_nothing(as_gm, as_stranger):
    assert as_gm.post(NEW, {"name": "", "once": "t"}).status_code == 422
    assert as_stranger.post(NEW, {"name": "Salt", "once": "t"}).status_code == 404
    wrong = {"username": "gm", "password": "wrong", "once": "t"}
    assert as_stranger.post("/login/", wrong).status_code == 422
    assert as_gm.post("/change-of-mind/", {"once": "t"})["Location"] == "/refused/"
    assert not Receipt.objects.exists()


def test_a_write_after_one_that_was_rolled_back_still_has_its_receipt(transactional_db, client):
    for _ in range(2):
        client.post("/change-of-mind/", {"once": "t", "then_write": ""})
    assert Campaign.objects.get().name == "Scribbled"


def test_a_write_that_fails_takes_its_receipt_with_it(transactional_db, client):
    def full_disk(execute, sql, *rest):
        if "campaigns_campaign" in sql:
            raise OSError
        return execute(sql, *rest)

    hooks["before"] = lambda: connection.execute_wrappers.append(full_disk)
    try:
        with pytest.raises(OSError):  # noqa: PT011
            client.post("/scribble/", {"once": "t"})
    finally:
        connection.execute_wrappers.pop()
    assert not Receipt.objects.exists()


def test_a_crash_after_the_write_does_not_let_it_happen_again(transactional_db, client):
    hooks["after"] = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        client.post("/scribble/", {"once": "t"})
    Receipt.objects.update(made=timezone.now() - 2 * middleware.REPLY_TAKES)
    again = client.post("/scribble/", {"once": "t"}, headers={"Referer": "http://x//evil/form/"})
    assert Campaign.objects.count() == 1
    assert (again["Location"], said(again)) == ("/evil/form/", [replies.DONE_ALREADY])


def test_no_transaction_is_open_on_either_side_of_the_write(transactional_db, client):
    open_ones = []
    hooks["before"] = hooks["after"] = lambda: open_ones.append(connection.in_atomic_block)
    reply = client.post("/scribble/", {"once": "t"})
    assert open_ones == [False, False]
    assert reply["Location"] == f"/made/{Campaign.objects.get().pk}/"


def test_a_fragment_is_never_replayed(db, client):
    form, htmx = {"once": "t", "page": ""}, {"HX-Request": "true"}
    assert client.post("/scribble/", form, headers=htmx).text == "a page"
    again = client.post("/scribble/", form, headers=htmx)
    assert (again.text, again["HX-Refresh"]) == ("", "true")


def test_a_live_pages_repeat_is_sent_to_fetch_the_page_as_it_now_is(db, client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/voyages/3/#day-2"}
    for seen in "ab":
        form = {"once": "t", "page": "", "seen": seen, "show": "all", "since": "4"}
        reply = client.post("/scribble/", form, headers=headers)
    assert (reply.status_code, reply["Location"]) == (303, "/voyages/3/?show=all&since=4")
    assert Campaign.objects.count() == 1


def test_twins_in_two_processes_write_once(transactional_db, in_two_processes):
    hooks["before"] = threading.Barrier(2, timeout=30).wait
    one, other = together(*[lambda: Client().post("/scribble/", {"once": "t"})] * 2)
    assert one["Location"] == other["Location"] == f"/made/{Campaign.objects.get().pk}/"


@pytest.mark.parametrize("apart", [False, True], ids=["one process", "two processes"])
def test_twin_sign_ups_make_one_account_and_both_are_signed_in(
    transactional_db, campaign, request, apart
):
    if apart:
        request.getfixturevalue("in_two_processes")
    url = f"/join/{invite_gm(campaign=campaign).token}/"
    browsers = [Client() for _ in range(4)]
    together(*[partial(browser.post, url, SIGN_UP) for browser in browsers])
    assert User.objects.filter(username="mate").count() == 1
    for browser in browsers:
        home = browser.get("/").text
        assert "You are now a GM of The Salt Road." in home
        assert "just used" not in home


def test_twin_uploads_make_one_map_and_one_file(transactional_db, gm, campaign, settings, tmp_path):
    settings.MEDIA_ROOT, url = tmp_path, f"/campaigns/{campaign.pk}/charts/"

    def upload(browser, colour):
        file = BytesIO()
        Image.new("RGB", (160, 120), colour).save(file, "PNG")
        image = SimpleUploadedFile("sea.png", file.getvalue())
        return browser.post(url, {"do": "upload", "image": image, "once": "t"})["Location"]

    assert len(set(together(*[partial(upload, signed_in(gm), "teal") for _ in range(3)]))) == 1
    assert campaign.maps.count() == len(list(tmp_path.rglob("*.*"))) == 1
    upload(signed_in(gm), "navy")
    assert campaign.maps.count() == 2


def test_twin_imports_make_one_campaign_and_both_say_so(transactional_db, gm, campaign):
    browser = signed_in(gm)
    export = browser.get(f"/campaigns/{campaign.pk}/export.json").getvalue()
    preview = browser.post("/import/", {"file": SimpleUploadedFile("export.json", export)})
    form = next(form for form in forms_on(preview) if "ticket" in form.names)
    answers = together(*[partial(form.send, signed_in(gm), {}) for _ in range(3)])
    assert {answer["Location"] for answer in answers} == {
        f"/campaigns/{gm.campaigns.exclude(pk=campaign.pk).get().pk}/"
    }


def test_a_repeat_from_another_site_signs_nobody_in(campaign):
    url = f"/join/{invite_gm(campaign=campaign).token}/"
    Client().post(url, SIGN_UP)
    assert Client(enforce_csrf_checks=True).post(url, SIGN_UP).status_code == 403


def test_a_repeated_sign_up_does_not_outlive_its_session(campaign):
    url, browser, later = f"/join/{invite_gm(campaign=campaign).token}/", Client(), Client()
    browser.post(url, SIGN_UP)
    browser.post("/logout/")
    later.post(url, SIGN_UP)
    assert later.get("/")["Location"] == "/login/"


def test_old_receipts_are_pruned(gm):
    for key, age in {"old": RECEIPT_LASTS + timedelta(hours=1), "young": timedelta(days=1)}.items():
        Receipt.objects.create(key=key, made=timezone.now() - age)
    cache.clear()
    signed_in(gm).post(NEW, {"name": "Salt", "once": "t"})
    assert set(Receipt.objects.values_list("key", flat=True)) & {"old", "young"} == {"young"}
