import pytest
from django.db import connection

from tests.endurance.http_client import Helm


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to restart")
def test_a_click_goes_through_after_postgresql_drops_every_connection(installation, voyage):
    with installation.serving() as server:
        helm = Helm(server, voyage.get_absolute_url())
        for _ in range(3):
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
                assert (True,) in cursor.fetchall()
            assert helm.next_day() == 200
    voyage.refresh_from_db()
    assert voyage.day == 3
