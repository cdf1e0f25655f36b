import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from campaigns.models import Campaign


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL takes many writers at once")
def test_a_write_that_cannot_have_the_database_says_busy(transactional_db, as_gm):
    as_gm.raise_request_exception = False
    connection.cursor().execute("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as long_import:
        long_import.execute("BEGIN IMMEDIATE")
        reply = as_gm.post("/campaigns/new/", {"name": "The Amber Road"})
    # The next connection has the usual timeout.
    connection.close()
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
    assert "Shipslog is busy" in reply.text
    assert not Campaign.objects.exists()
    assert as_gm.post("/campaigns/new/", {"name": "The Amber Road"}).status_code == 302
