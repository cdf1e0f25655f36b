from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.voyages.sailing import order, put_to_sea
from voyages.exports.downloads import one_moment


def test_play_goes_on_during_an_export_and_is_not_seen_by_it(campaign, transactional_db):
    voyage = put_to_sea(campaign)

    def sail_a_day():
        order(voyage)
        connection.close()

    with one_moment(), ThreadPoolExecutor(1) as another_request:
        assert voyage.steps.count() == 1
        another_request.submit(sail_a_day).result()
        assert voyage.steps.count() == 1
    assert voyage.steps.count() == 2
