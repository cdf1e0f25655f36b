from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.endurance.http_client import Helm


def test_twenty_clicks_at_once_sail_one_day(installation, voyage):
    together = Barrier(20)

    def click(_):
        together.wait()
        return helm.click().status

    with installation.serving() as server, ThreadPoolExecutor(20) as pool:
        helm = Helm(server, voyage.get_absolute_url())
        assert Counter(pool.map(click, range(20))) == {200: 1, 409: 19}
    voyage.refresh_from_db()
    assert (voyage.day, voyage.steps.count()) == (1, 2)
