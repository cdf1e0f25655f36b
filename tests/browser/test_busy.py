import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.browser.bridge import button, expect_day
from tests.voyages.sailing import put_to_sea


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL takes many writers at once")
def test_a_click_during_a_long_import_says_busy(gm_page, campaign, console_errors, monkeypatch):
    gm_page.goto(put_to_sea(campaign, rules="none").get_absolute_url())
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.1)
    # The live server opens a database connection for each of the browser's.
    gm_page.route("**/day/", lambda route: route.fulfill(response=route.fetch()))
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as long_import:
        long_import.execute("BEGIN IMMEDIATE")
        button(gm_page, "Next day").click()
        expect(gm_page.locator("#trouble")).to_contain_text("is busy", timeout=60_000)
    button(gm_page, "Next day").click()
    expect_day(gm_page, 1)
    assert all("503" in error for error in console_errors)
    console_errors.clear()
