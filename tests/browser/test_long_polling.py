"""A page and the real server, which holds its polls."""

import pytest
from playwright.sync_api import expect

from tests.browser.bridge import button
from tests.installations import ADMIN, Installation, demo_paths

pytestmark = pytest.mark.slow


def test_a_held_poll_brings_news_and_is_followed_by_another(new_page, new_phone, tmp_path):
    installation = Installation(tmp_path / "data", **ADMIN)
    with installation.serving() as server:
        bridge, players = demo_paths(installation)
        gm, phone = new_page(), new_phone()
        gm.goto(server.url + bridge)
        gm.get_by_label("Username").fill(ADMIN["SHIPSLOG_ADMIN_USER"])
        gm.get_by_label("Password").fill(ADMIN["SHIPSLOG_ADMIN_PASSWORD"])
        button(gm, "Sign in").click()
        with phone.expect_request(lambda it: "wait=1" in it.url):
            phone.goto(server.url + players)

        for news in ("A whale to windward", "Land on the bow"):
            gm.get_by_role("link", name="Log an incident").click()
            gm.get_by_label("What happened").fill(news)
            with phone.expect_response(lambda it: "wait=1" in it.url and it.status == 200):
                button(gm, "Log it").click()
            for page in (gm, phone):
                expect(page.locator("#live")).to_contain_text(news)
                expect(page.get_by_role("alert")).to_have_count(0)
