"""Handing a file out: read at one moment, written to disk, and then streamed."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from django.db import connection
from django.http import FileResponse
from django.utils.text import slugify

from voyages.log.types import Masthead

_IN_MEMORY = 1_000_000
_BLOCK = 65_536
# Short enough that a name of four-byte letters still fits any file system.
_NAME_LENGTH = 50


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Every read inside sees the same database, and play goes on meanwhile.

    `atomic` would not do: on SQLite it takes the write lock, and on PostgreSQL each of its
    queries would see the latest commits. Nothing inside may write, so find out first who is
    signed in: that can delete an outdated session.
    """
    if connection.in_atomic_block:
        yield
        return
    level = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def spool(pieces: Iterable[str]) -> IO[bytes]:
    """The whole file is made before any is sent, so a failure never passes for a short file."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(SpooledTemporaryFile(_IN_MEMORY))
        for piece in pieces:
            file.write(piece.encode())
        on_failure.pop_all()
    file.seek(0)
    return file


def attachment(file: IO[bytes], name: str, content_type: str) -> FileResponse:
    response = FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
    response.block_size = _BLOCK
    return response


def file_name(title: str, ending: str) -> str:
    stem = slugify(title, allow_unicode=True)[:_NAME_LENGTH].strip("-_")
    return f"{stem or 'shipslog'}{ending}"


def log_name(heading: Masthead, extension: str) -> str:
    """The GM's copy says so in its name, so that it is not passed round by mistake."""
    title = f"{heading.ship} {heading.origin} to {heading.destination}"
    return file_name(title, f"{'-gm' if heading.for_gm else ''}.{extension}")
