"""Keeps a restore and a running server apart.

The lock is an empty SQLite file, since its locks work alike on every system and go with the
process that held them.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def data_folder(*, alone: bool, otherwise: str) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / "lock", timeout=1)) as lock:
        try:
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
