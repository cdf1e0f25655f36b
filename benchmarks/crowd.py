"""Phones that each poll once a second, from a process of their own."""

import asyncio
import multiprocessing
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_VIEW = re.compile(rb'name="(seen|since)" value="([^"]*)"')
TIMEOUT_SECONDS = 8


@contextmanager
def polling(port: int, path: str, phones: int) -> Iterator[Counter[str]]:
    """The counter is filled on leaving: how many polls had each status, or each failure."""
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    crowd = spawn.Process(target=_run, args=(port, path, phones, theirs), daemon=True)
    crowd.start()
    theirs.close()
    ours.recv()
    replies: Counter[str] = Counter()
    yield replies
    ours.send("stop")
    replies.update(ours.recv())
    crowd.join()


def _run(port: int, path: str, phones: int, parent: Connection) -> None:
    replies: Counter[str] = Counter()

    async def phone(number: int) -> None:
        await asyncio.sleep(number / phones)
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            query, due = b"", time.monotonic()
            while not parent.poll():
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    status, body = await _get(reader, writer, path.encode() + b"?" + query)
                replies[status] += 1
                query = b"&".join(map(b"=".join, _VIEW.findall(body))) or query
                while due <= time.monotonic():
                    due += 1
                await asyncio.sleep(due - time.monotonic())
        except (OSError, EOFError) as failure:
            replies[type(failure).__name__] += 1

    async def everybody() -> None:
        asyncio.get_running_loop().call_later(2, parent.send, "all polling")
        await asyncio.gather(*map(phone, range(phones)))

    asyncio.run(everybody())
    parent.send(replies)


async def _get(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: bytes
) -> tuple[str, bytes]:
    writer.write(b"GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\n\r\n" % target)
    head = await reader.readuntil(b"\r\n\r\n")
    length = _LENGTH.search(head)
    return head.split()[1].decode(), await reader.readexactly(int(length[1]) if length else 0)
