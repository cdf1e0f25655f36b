"""Taking a WSGI application's reply a piece at a time, so that no thread waits for the reader."""

from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from shipslog.front.protocol import Message

# A page fits in one piece. A stalled download keeps a few pieces in memory.
PIECE_BYTES = 256 * 1024


class Reply:
    """Every method may block, and belongs in a thread."""

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.start: Message = {"type": "http.response.start"}
        self._body = application(environ, self._start_response)
        self._chunks = iter(self._body)
        self.closed = False
        self.first_piece = self.next_piece()

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], exc_info: Any = None
    ) -> Callable[[bytes], object]:
        self.start["status"] = int(status[:3])
        self.start["headers"] = [
            # Django puts a space before each cookie.
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        return _no_write

    def next_piece(self) -> Message:
        piece = bytearray()
        for chunk in self._chunks:
            piece += chunk
            if len(piece) >= PIECE_BYTES:
                break
        else:
            self.close()
        return {"type": "http.response.body", "body": bytes(piece), "more_body": not self.closed}

    def close(self) -> None:
        self.closed = True
        if hasattr(self._body, "close"):
            self._body.close()


def _no_write(data: bytes) -> None:
    raise TypeError("Return the body. WSGI's old write() would hold a thread while it is sent.")
