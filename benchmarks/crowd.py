"""Phones that follow players' pages, from a process of their own."""

import asyncio
import multiprocessing
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from benchmarks.figures import Figure

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_VIEW = re.compile(rb'name="(seen|since)" value="([^"]*)"')
TIMEOUT_SECONDS = 8
HELD_TIMEOUT_SECONDS = 35


@contextmanager
def polling(port: int, paths: list[str], *, held: bool = False) -> Iterator[Counter[str]]:
    """A phone for each path, which polls at most once a second.

    The counter is filled on leaving: how many polls had each status, or each failure.
    """
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    crowd = spawn.Process(target=_run, args=(port, paths, held, theirs), daemon=True)
    crowd.start()
    theirs.close()
    ours.recv()
    replies: Counter[str] = Counter()
    yield replies
    ours.send("stop")
    replies.update(ours.recv())
    crowd.join()


def errors(replies: Counter[str]) -> Figure:
    count = replies.total() - replies["200"] - replies["204"]
    basis = f"{replies.total():,} polls, {replies['200']:,} of them sent the page"
    return Figure("Their errors", "0", str(count), basis, not count)


class _Phone:
    def __init__(self, path: str) -> None:
        self.path, self.query = path.encode(), b""

    async def open(self, port: int) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        await self.ask(held=False)

    async def ask(self, *, held: bool) -> str:
        target = self.path + b"?" + self.query + (b"&wait=1" if held else b"")
        self.writer.write(
            b"GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\n\r\n" % target
        )
        async with asyncio.timeout(HELD_TIMEOUT_SECONDS if held else TIMEOUT_SECONDS):
            head = await self.reader.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            body = await self.reader.readexactly(int(length[1]) if length else 0)
        self.query = b"&".join(map(b"=".join, _VIEW.findall(body))) or self.query
        return head.split()[1].decode()


def _run(port: int, paths: list[str], held: bool, parent: Connection) -> None:
    replies: Counter[str] = Counter()

    async def follow(phone: _Phone, delay: float) -> None:
        await asyncio.sleep(delay)
        due = time.monotonic()
        try:
            while True:
                status = await phone.ask(held=held)
                replies[status] += 1
                due = max(due + 1, time.monotonic())
                await asyncio.sleep(due - time.monotonic())
        except (OSError, EOFError) as failure:
            replies[type(failure).__name__] += 1

    async def everybody() -> None:
        phones = [_Phone(path) for path in paths]
        for phone in phones:
            await phone.open(port)
        # Spread over one round of polls, as phones that came one by one would be.
        spread = 25 if held else 1
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(follow(phone, spread * number / len(phones)))
                for number, phone in enumerate(phones)
            ]
            await asyncio.sleep(spread + 1)
            parent.send("all polling")
            await asyncio.to_thread(parent.recv)
            for task in tasks:
                task.cancel()

    asyncio.run(everybody())
    parent.send(replies)
