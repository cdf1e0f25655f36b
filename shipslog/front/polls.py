"""Which polls can be held, and where the database keeps the value that each has seen."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.db import connection
from django.db.models import BigIntegerField
from django.urls import Resolver404, resolve

from campaigns.models import PlayerLink
from shipslog.front.protocol import Scope
from voyages.models import Voyage

Reader = Callable[[Collection[Any]], Iterable[tuple[Any, object]]]


def _player_changes(tokens: Collection[str]) -> Iterable[tuple[str, int]]:
    links = PlayerLink.objects.filter(token__in=tokens, replaced=False)
    return links.values_list("token", "campaign__player_changes")


def _etags(voyage_ids: Collection[int]) -> Iterable[tuple[int, str]]:
    possible = [pk for pk in voyage_ids if pk <= BigIntegerField.MAX_BIGINT]
    return Voyage.objects.filter(pk__in=possible).values_list("pk", "etag")


# A route's name, the reader of its present values, and the part of its path that keys them.
ROUTES: dict[str | None, tuple[Reader, str]] = {
    "players-campaign": (_player_changes, "token"),
    "players-voyage": (_player_changes, "token"),
    "players-screen": (_player_changes, "token"),
    "bridge": (_etags, "voyage_id"),
}


class Poll(NamedTuple):
    read: Reader
    key: object
    seen: str


def poll_to_hold(scope: Scope) -> Poll | None:
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    if query.get("wait") == "1" and "seen" in query and (source := _source(scope["path"])):
        return Poll(*source, query["seen"])
    return None


@lru_cache(maxsize=2048)
def _source(path: str) -> tuple[Reader, object] | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    if match.url_name not in ROUTES:
        return None
    read, argument = ROUTES[match.url_name]
    return read, match.kwargs[argument]


def outdated(polls: Collection[Poll]) -> list[Poll]:
    """Those whose value has changed or is gone, in one query for each reader."""
    keys = defaultdict(set)
    for poll in polls:
        keys[poll.read].add(poll.key)
    present = {Poll(read, key, str(value)) for read in keys for key, value in read(keys[read])}
    return [poll for poll in polls if poll not in present]


def database_version() -> object:
    """A value that changes whenever another connection commits, and costs no read of a table."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version" if sqlite else "SELECT pg_current_snapshot()::text")
        return cursor.fetchone()
