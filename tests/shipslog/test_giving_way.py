from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest

from shipslog.middleware import polls_give_way


@pytest.fixture
def during_a_click(rf):
    """Sends a request while a click is held open, and gives its future and the click's release."""
    began, release = Event(), Event()

    def view(request):
        if request.method == "POST":
            began.set()
            release.wait()
        return request.method

    site = polls_give_way(view)
    with ThreadPoolExecutor(2) as pool:

        def send(path):
            pool.submit(site, rf.post("/"))
            began.wait()
            return pool.submit(site, rf.get(path)), release

        yield send
        release.set()


@pytest.fixture
def long_right_of_way(monkeypatch):
    monkeypatch.setattr("shipslog.middleware.RIGHT_OF_WAY_SECONDS", 600)


def test_a_poll_waits_for_a_click(long_right_of_way, during_a_click):
    poll, release = during_a_click("/?seen=1")
    assert not wait([poll], timeout=0.2).done
    release.set()
    assert poll.result(60) == "GET"


def test_a_page_does_not(long_right_of_way, during_a_click):
    assert during_a_click("/")[0].result(60) == "GET"


def test_a_write_that_drags_on_loses_its_right_of_way(during_a_click):
    assert during_a_click("/?seen=1")[0].result(60) == "GET"
