"""The front's parts. tests/endurance has them together, on the real server."""

import asyncio

import pytest

from campaigns.access import player_changes
from shipslog.front import bodies, polls, turns
from shipslog.front.protocol import environ_of


def scope(path="/", query="", headers=()):
    return {
        "method": "GET",
        "path": path,
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "http_version": "1.1",
        "scheme": "http",
        "server": ("127.0.0.1", 8000),
        "client": ("127.0.0.1", 5000),
        "headers": [(name.encode(), value.encode()) for name, value in headers],
    }


def test_repeated_headers_are_joined_and_none_can_pose_as_the_proxys():
    headers = [("cookie", "a=1"), ("cookie", "b=2"), ("x-forwarded-for", "192.0.2.1")]
    environ = environ_of(scope(headers=[*headers, ("x_forwarded_for", "192.0.2.9")]))
    assert (environ["HTTP_COOKIE"], environ["HTTP_X_FORWARDED_FOR"]) == ("a=1; b=2", "192.0.2.1")


def test_one_query_finds_every_outdated_players_poll(link, django_assert_num_queries):
    now = player_changes(link.token)
    current, *others = [
        polls.poll_to_hold(scope(f"/p/{token}/", f"seen={seen}&wait=1"))
        for token, seen in [(link.token, now), (link.token, now + 1), ("nobody", now)]
    ]
    with django_assert_num_queries(1):
        assert polls.outdated([current, *others]) == others


def test_an_impossible_voyage_does_not_upset_the_other_polls(db):
    poll = polls.poll_to_hold(scope(f"/voyages/{10**30}/", "seen=1&wait=1"))
    assert polls.outdated([poll]) == [poll]


def test_a_poll_without_wait_is_not_held():
    assert polls.poll_to_hold(scope("/p/token/", "seen=1")) is None


def test_a_sender_who_only_trickles_runs_out_of_time(settings):
    settings.BODY_SILENCE_SECONDS = 0.1

    async def a_byte():
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def read():
        async for _ in bodies.chunks(a_byte):
            pass

    with pytest.raises(TimeoutError):
        asyncio.run(read())


async def poll_in_turn(line):
    async with line.poll():
        pass


def test_a_poll_waits_for_a_click(monkeypatch):
    monkeypatch.setattr(turns, "PRIORITY_SECONDS", 600)

    async def play():
        line = turns.Turns()
        with line.write():
            poll = asyncio.create_task(poll_in_turn(line))
            await asyncio.sleep(0)
            assert not poll.done()
        await asyncio.wait_for(poll, 60)

    asyncio.run(play())


def test_a_write_that_drags_on_stops_holding_polls_back():
    async def play():
        line = turns.Turns()
        with line.write():
            await asyncio.wait_for(poll_in_turn(line), 60)

    asyncio.run(play())
