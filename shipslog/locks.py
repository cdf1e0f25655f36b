"""Locks between the commands that share a data folder.

Each is an empty SQLite file, since its locks work alike on every system and go with the process
that held them.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def hold(name: str, *, alone: bool, otherwise: str, wait_seconds: float = 1) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            lock = sqlite3.connect(settings.DATA_DIR / f"{name}.lock", timeout=wait_seconds)
            stack.enter_context(closing(lock))
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(otherwise) from None
            raise CommandError(
                f"Cannot write to the data folder {settings.DATA_DIR} ({fault}). "
                "Check its owner, and the free disk space."
            ) from None
        yield
