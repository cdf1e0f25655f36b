"""Clicks go before polls.

Python runs one thread at a time, so a click that is answered among the polls it has just woken
takes several times as long.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

POLL_THREADS = 2
# A slow write, such as an import, goes first only for this long.
PRIORITY_SECONDS = 0.15


class Turns:
    def __init__(self) -> None:
        self._writes: set[asyncio.Future[None]] = set()
        self._poll_threads = asyncio.Semaphore(POLL_THREADS)

    @contextmanager
    def write(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        write = loop.create_future()
        write.add_done_callback(self._writes.discard)
        self._writes.add(write)
        timer = loop.call_later(PRIORITY_SECONDS, write.cancel)
        try:
            yield
        finally:
            timer.cancel()
            write.cancel()

    @asynccontextmanager
    async def poll(self) -> AsyncIterator[None]:
        # Only for the writes under way, so that a run of them cannot starve a poll.
        if self._writes:
            await asyncio.wait(self._writes)
        async with self._poll_threads:
            yield
