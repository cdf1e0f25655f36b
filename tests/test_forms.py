"""Every form, filled in on its own page and sent twice. The entries are in tests/routes/apps."""

import copy
import re
from itertools import chain
from traceback import walk_stack

import pytest
from django.apps import apps
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest
from django.urls import resolve

from receipts.models import Receipt
from tests.routes.forms import forms_on
from tests.routes.table import entries
from tests.routes.world import World

pytestmark = pytest.mark.slow

ENTRIES = entries()
WALKED = {entry.names[0] for each in ENTRIES.values() for entry in each if entry.steps}


def stored():
    rows = {}
    # Through the ORM, this would take longer than the forms do.
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table = model._meta
            cursor.execute(f'SELECT * FROM "{table.db_table}" ORDER BY "{table.pk.column}"')
            rows[model] = cursor.fetchall()
    # Sending its cookie again moves a session's expiry.
    return rows | {Session: set(Session.objects.values_list("pk"))}


def outcome(response):
    next_request = HttpRequest()
    next_request.COOKIES = {name: cookie.value for name, cookie in response.cookies.items()}
    said = [str(message) for message in CookieStorage(next_request)]
    return response.status_code, response.get("Location"), said


def check_forms_on(page):
    for form in forms_on(page):
        name = resolve(form.path).url_name
        assert name in WALKED, f"{name} takes a form, and needs a form() in tests/routes/apps"
        assert any(form.values.get("once", [])), f"The form for {name} has no token"


def find_form(page, path, typed):
    assert page.status_code < 300, f"{page.wsgi_request.path} gave {page.status_code}"
    check_forms_on(page)
    forms = [form for form in forms_on(page) if form.path == path and form.names >= typed.keys()]
    assert forms, f"{page.wsgi_request.path} has no form for {path} with {list(typed)}"
    return forms[0]


def complaints(page):
    shown = [page.context[key] for key in page.context.keys()] if page.context else []  # noqa: SIM118
    return [each.errors for each in shown if getattr(each, "is_bound", False)]


def only_services_write(execute, sql, params, many, context):
    table = re.match(r'(?:INSERT|UPDATE|DELETE)[A-Z ]* "(\w+)"', sql)
    if table and not table[1].startswith(("django_", "axes_", "receipts_")):
        callers = [frame.f_globals.get("__name__", "") for frame, _ in walk_stack(None)]
        # Django itself notes the time of a sign-in.
        assert "last_login" in sql or any("services" in name.split(".") for name in callers), sql
    return execute(sql, params, many, context)


def send_twice(world, entry):
    if entry.given:
        entry.given(world)
    client, path = world.client, world.url(entry.names[0])
    page = client.get(world.url(entry.on), follow=True)
    *earlier, typed = entry.steps
    for step in earlier:
        page = find_form(page, path, step).send(client, step)
    form = find_form(page, path, typed)

    cookies, before = copy.deepcopy(client.cookies), stored()
    with connection.execute_wrapper(only_services_write):
        first = form.send(client, typed)
    assert first.status_code < 400, complaints(first)
    once = stored()
    changed = {model for model in once if once[model] != before[model]}
    assert bool(changed - {Receipt}) == entry.writes
    assert Receipt.objects.count() == entry.writes

    # The first reply was lost, and its cookies with it.
    client.cookies = cookies
    second = form.send(client, typed)
    if entry.shown_once:
        assert second.status_code == 303
        assert "done again" in outcome(second)[2][0]
    else:
        assert outcome(second) == outcome(first)
    assert stored() == once


def test_each_form_takes_effect_once(gm, co_gm, subtests):
    world = World(gm, co_gm)
    for entry in chain(*ENTRIES.values()):
        if entry.steps:
            with subtests.test(entry.names[0]), world.trial() as changed:
                send_twice(changed, entry)


def test_no_form_is_missing_from_the_walk_and_no_page_has_over_five_tabs(gm, co_gm):
    world = World(gm, co_gm)
    names = {name for each in ENTRIES.values() for entry in each for name in entry.names}
    # The API takes no forms. Its own tests send each write twice.
    for name in sorted(name for name in names if not name.startswith("api:")):
        with world.trial() as changed:
            page = changed.client.get(changed.url(name))
        assert page.status_code != 405 or name in WALKED, f"{name} needs a form() entry"
        if not page.streaming and page.get("Content-Type", "").startswith("text/html"):
            check_forms_on(page)
            bars = re.findall(r'<nav class="tabs.*?</nav>', page.text, re.DOTALL)
            assert all(bar.count("<a ") <= 5 for bar in bars), f"{name} has over five tabs"
