from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.voyages.sailing import order, put_to_sea
from voyages.downloads import read_snapshot


def test_play_goes_on_during_an_export_and_is_not_seen_by_it(campaign, transactional_db):
    voyage = put_to_sea(campaign)

    def sail_a_day():
        order(voyage)
        connection.close()

    with read_snapshot(), ThreadPoolExecutor(1) as another_request:
        assert voyage.steps.count() == 1
        another_request.submit(sail_a_day).result()
        assert voyage.steps.count() == 1
    assert voyage.steps.count() == 2


@pytest.mark.parametrize("path", ["/voyages/1/export.md", "/campaigns/1/export.json"])
def test_a_session_from_before_a_new_password_is_turned_away(gm, as_gm, transactional_db, path):
    gm.set_password("another fair wind")
    gm.save()
    assert as_gm.get(path).status_code == 404
