import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.access import player_changes
from campaigns.services import rename_campaign
from tests.club.nginx import HOST, nginx_before
from tests.club.test_celery import database_url
from tests.installations import Installation

pytestmark = pytest.mark.slow


def test_nginx_logs_no_secret_link_while_shipslog_is_down(certificate, tmp_path):
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with nginx_before(down.getsockname()[1], certificate, tmp_path) as ask:
            assert ask("/p/hush/")[0] == 502
            assert ask("/static/css/base.css", Referer=f"https://{HOST}/p/hush/")[0] == 502
    assert "hush" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))


def test_polls_are_held_and_bodies_limited_behind_nginx(
    transactional_db, link, certificate, tmp_path
):
    settings = {"DATABASE_URL": database_url(), "SHIPSLOG_PUBLIC_URL": f"https://{HOST}"}
    with (
        Installation(tmp_path / "data", **settings).serving() as server,
        nginx_before(server.port, certificate, tmp_path) as ask,
        ThreadPoolExecutor() as pool,
    ):
        poll = f"/p/{link.token}/?seen={player_changes(link.token)}"
        held = pool.submit(ask, f"{poll}&wait=1")
        assert ask("/login/", b"x", **{"Content-Length": "1000001"})[0] == 413
        assert ask(poll)[0] == 204
        rename_campaign(campaign=link.campaign, name="The Amber Road")
        status, page = held.result()
    assert (status, b"The Amber Road" in page) == (200, True)
