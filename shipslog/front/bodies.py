"""Reading a request's body, within limits of size and time."""

import asyncio
from collections.abc import AsyncIterator
from importlib import import_module
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections

from shipslog.front.protocol import Receive
from shipslog.middleware import most_body_bytes

SLOWEST_BYTES_A_SECOND = 5_000


class Disconnected(Exception):
    pass


async def chunks(receive: Receive) -> AsyncIterator[bytes]:
    """Raises TimeoutError if the sender falls silent, or only trickles."""
    now, silence = asyncio.get_running_loop().time, settings.BODY_SILENCE_SECONDS
    deadline, more = now() + silence, True
    while more:
        async with asyncio.timeout_at(deadline):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise Disconnected
        chunk, more = message.get("body", b""), message.get("more_body", False)
        deadline = min(deadline + len(chunk) / SLOWEST_BYTES_A_SECOND, now() + silence)
        yield chunk


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def senders_limit(environ: WSGIEnvironment) -> int:
    """The most that this request's sender may send. It queries, so call it in a thread."""
    close_old_connections()
    request = WSGIRequest(dict(environ))
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return most_body_bytes(request.path_info, signed_in=get_user(request).is_authenticated)
