"""A large import on a real server, whose child process does the writing."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.installations import ADMIN, Installation, Visitor
from tests.voyages.transfer.conftest import FIXTURE
from voyages.transfer.child import LARGE_BYTES


def ticket_for(gm, data):
    file = SimpleUploadedFile("export.json", data + b" " * LARGE_BYTES)
    preview = gm.upload("/import/", file=file)
    assert preview.status == 200, preview.text
    return re.search(r'name="ticket" value="(\w+)', preview.text)[1]


@pytest.mark.slow
def test_a_large_campaign_comes_in_once_and_a_large_voyage_joins_it(tmp_path):
    with Installation(tmp_path / "data", **ADMIN).serving() as server:
        gm = Visitor(server).sign_in()
        form = {"ticket": ticket_for(gm, FIXTURE.read_bytes()), "once": "a" * 32}
        first, again = gm.post("/import/", **form), gm.post("/import/", **form)
        assert "Imported The Salt Road" in first.text
        assert again.url == first.url

        bridge = re.search(r'href="(/voyages/\d+/)"', first.text)[1]
        exported = gm.get(f"{bridge}export.json").body
        home = re.search(r"/campaigns/(\d+)/", first.url)[1]
        joined = gm.post("/import/", ticket=ticket_for(gm, exported), campaign=home)
        assert "and her voyage" in joined.text
        assert gm.get(f"{joined.url.removeprefix(server.url)}export.json").body == exported
    with closing(sqlite3.connect(tmp_path / "data" / "shipslog.sqlite3")) as database:
        assert database.execute("SELECT staged_at FROM campaigns_campaign").fetchall() == [(None,)]
