import socket

import pytest

from tests.club.nginx import HOST, nginx_before

pytestmark = pytest.mark.slow


def test_nginx_logs_no_secret_link_while_shipslog_is_down(certificate, tmp_path):
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with nginx_before(down.getsockname()[1], certificate, tmp_path) as ask:
            assert ask("/p/hush/")[0] == 502
            assert ask("/static/css/base.css", Referer=f"https://{HOST}/p/hush/")[0] == 502
    assert "hush" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
