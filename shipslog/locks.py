"""Locks between the commands that share a data folder.

Each is an empty SQLite file, since its locks work alike on every system and go with the process
that held them.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def lock_file(path: Path, *, exclusive: bool = True, wait_seconds: float = 1) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=wait_seconds)) as lock:
        lock.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
        yield


@contextmanager
def data_lock(
    name: str, *, exclusive: bool, busy_message: str, wait_seconds: float = 1
) -> Iterator[None]:
    path = settings.DATA_DIR / f"{name}.lock"
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_file(path, exclusive=exclusive, wait_seconds=wait_seconds))
        except sqlite3.OperationalError as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(busy_message) from None
            raise CommandError(
                f"Cannot write to the data folder {settings.DATA_DIR} ({fault}). "
                "Check its owner, and the free disk space."
            ) from None
        yield
