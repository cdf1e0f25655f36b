"""A request's way through the front: read it, hold it if it asks, run Django, send the reply.

asgiref's and a2wsgi's adapters keep a thread while a reply is sent, and Django's own ASGI handler
gives each request a new thread and database connection. None limits a body.
"""

import asyncio
import math
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from tempfile import SpooledTemporaryFile
from types import FrameType
from typing import IO, Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from shipslog.front import bodies
from shipslog.front.polls import Poll, poll_to_hold
from shipslog.front.protocol import Receive, Scope, Send, environ_of, send_plain
from shipslog.front.replies import Reply
from shipslog.front.turns import Turns
from shipslog.front.watcher import Watcher
from shipslog.middleware import STRANGERS_BODY_BYTES

T = TypeVar("T")

# Each thread keeps a database connection.
THREADS = 8
BODY_IN_MEMORY_BYTES = 64 * 1024
# How long a reader may take over one piece of a download.
PIECE_SECONDS = 120


class Front:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(THREADS, "django")
        self._turns = Turns()

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["method"] == "GET":
            await self._get(scope, receive, send)
        else:
            await self._with_body(scope, receive, send)

    async def _get(self, scope: Scope, receive: Receive, send: Send) -> None:
        if poll := poll_to_hold(scope):
            if not await self._hold(poll, receive):
                return await send_plain(send, 204)
        elif b"seen=" not in scope["query_string"]:
            return await self._send(await self._run(environ_of(scope)), send)
        async with self._turns.poll():
            reply = await self._run(environ_of(scope))
        return await self._send(reply, send)

    async def _hold(self, poll: Poll, receive: Receive) -> bool:
        """Whether there is news, before the time is up or the page has left."""
        news = self._watcher.subscribe(poll)
        left = asyncio.create_task(bodies.disconnection(receive))
        # Polls that end together, on a whole second, cost far less than each waking the process.
        now = asyncio.get_running_loop().time()
        seconds = math.ceil(now + settings.POLL_HOLD_SECONDS) - now
        await asyncio.wait([news, left], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        self._watcher.unsubscribe(poll, news)
        return news.done()

    async def _with_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        with SpooledTemporaryFile(BODY_IN_MEMORY_BYTES) as body:
            try:
                await self._read_body(environ, receive, body)
            except bodies.Disconnected:
                return None
            except TimeoutError:
                return await send_plain(send, 408, "The request took too long to arrive.\n")
            except OSError:
                return await send_plain(send, 507, "The server has no room for this upload.\n")
            with self._turns.write():
                reply = await self._run(environ)
                self._watcher.look_now()
        return await self._send(reply, send)

    async def _read_body(self, environ: WSGIEnvironment, receive: Receive, body: IO[bytes]) -> None:
        """One that is too large is left out, and Django refuses the request by its length."""
        limit = 0

        async def allowed(length: int) -> bool:
            nonlocal limit
            environ["CONTENT_LENGTH"] = str(length)
            if length <= STRANGERS_BODY_BYTES:
                return True
            limit = limit or await self._in_thread(bodies.senders_limit, environ)
            return length <= limit

        declared = int(environ.get("CONTENT_LENGTH", 0))
        if not await allowed(declared):
            return
        async for chunk in bodies.chunks(receive):
            body.write(chunk)
            if body.tell() > declared and not await allowed(body.tell()):
                return
        if body.tell() < declared:
            raise bodies.Disconnected
        body.seek(0)
        environ["wsgi.input"] = body

    async def _run(self, environ: WSGIEnvironment) -> Reply:
        return await self._in_thread(Reply, self._application, environ)

    async def _send(self, reply: Reply, send: Send) -> None:
        try:
            with suppress(TimeoutError):
                await send(reply.start)
                await send(reply.first_piece)
                while not reply.closed:
                    piece = await self._in_thread(reply.next_piece)
                    async with asyncio.timeout(PIECE_SECONDS):
                        await send(piece)
        finally:
            if not reply.closed:
                await self._in_thread(reply.close)

    async def _in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        # The server announces its shutdown only after every request is answered, held ones too.
        for number in (signal.SIGINT, signal.SIGTERM):
            _also_on_signal(number, self._watcher.close)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


def _also_on_signal(number: int, callback: Callable[[], None]) -> None:
    loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(callback)
        if callable(servers_own):
            servers_own(number, frame)

    # Only the main thread may set a handler, and free-threaded Granian runs workers in others.
    with suppress(ValueError):
        signal.signal(number, handle)
