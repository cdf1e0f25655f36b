"""One thread watches the database on behalf of every poll that this process holds.

Watching, unlike being told, sees the writes of other workers, jobs and commands with no broker.
"""

import asyncio
import logging
import threading
from collections.abc import Iterable

from django.db import connection

from shipslog.front import polls
from shipslog.front.polls import Poll

INTERVAL_SECONDS = 0.05
# A poll stays watched for this long with nobody waiting, since its page will soon send it again.
LINGER_SECONDS = 5

logger = logging.getLogger(__name__)


class Watcher:
    """Only `_watch` runs in the thread. The rest belongs to the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiters: dict[Poll, set[asyncio.Future[None]]] = {}
        # Replaced and never changed, so that the thread can read it with no lock.
        self._watched: frozenset[Poll] = frozenset()
        self._nudge = threading.Event()
        self._closed = False
        threading.Thread(target=self._watch, name="watcher", daemon=True).start()

    def subscribe(self, poll: Poll) -> asyncio.Future[None]:
        """A future that is done once the poll is outdated."""
        waiter = self._loop.create_future()
        if self._closed:
            waiter.set_result(None)
        if poll not in self._waiters:
            self._waiters[poll] = set()
            self._watched |= {poll}
            self.look_now()
        self._waiters[poll].add(waiter)
        return waiter

    def unsubscribe(self, poll: Poll, waiter: asyncio.Future[None]) -> None:
        if waiters := self._waiters.get(poll):
            waiters.discard(waiter)
            if not waiters:
                self._loop.call_later(LINGER_SECONDS, self._drop_if_unwanted, poll)

    def look_now(self) -> None:
        self._nudge.set()

    def close(self) -> None:
        """Hold nothing from now on."""
        self._closed = True
        self._release(self._watched)
        self.look_now()

    def _drop_if_unwanted(self, poll: Poll) -> None:
        if not self._waiters.get(poll):
            self._release([poll])

    def _release(self, outdated: Iterable[Poll]) -> None:
        self._watched = self._watched.difference(outdated)
        for poll in outdated:
            for waiter in self._waiters.pop(poll, ()):
                if not waiter.done():
                    waiter.set_result(None)

    def _watch(self) -> None:
        version: object = None
        # The polls that were found to be up to date at that version of the database.
        current: frozenset[Poll] = frozenset()
        while not self._closed:
            self._nudge.wait(INTERVAL_SECONDS if self._watched else None)
            self._nudge.clear()
            watched = self._watched
            try:
                # The version first: a commit between the two reads then shows next time.
                before, version = version, polls.database_version()
                if version == before and watched is current:
                    continue
                outdated = polls.outdated(watched - current if version == before else watched)
            except Exception as fault:
                # Django answers them instead, and so the pages learn of the trouble.
                logger.warning("Cannot watch the database: %s", fault)
                connection.close()
                version, outdated = None, list(watched)
            current = watched.difference(outdated) if outdated else watched
            if outdated:
                self._loop.call_soon_threadsafe(self._release, outdated)
        connection.close()
