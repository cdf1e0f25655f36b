"""Working on a large file in a child process.

Parsing and validating are single calls into compiled code. In the server's own process they would
hold the interpreter, and so every other request, for seconds.
"""

import gc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import TypeVar

import django
from django.db import OperationalError

from common.processes import exit_with_parent
from common.refusals import Refusal

T = TypeVar("T")

# A smaller file is read in less time than a process takes to start.
LARGE_BYTES = 1_000_000
KILLED = "The import was stopped half-way, perhaps for lack of memory. Nothing was saved."


def run(work: Callable[[bytes], T], data: bytes) -> T:
    """Gives `work(data)`. Both `work` and its result must be fit to pickle."""
    if len(data) < LARGE_BYTES:
        return work(data)
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as pool:
        try:
            return pool.submit(_in_child, work, data).result()
        except BrokenProcessPool:
            raise Refusal(KILLED) from None
        except _DatabaseFault as fault:
            error, cause = fault.args
            raise error from cause


class _DatabaseFault(Exception):
    """Pickling drops an error's cause, by which a busy database is told from a broken one."""


def _in_child(work: Callable[[bytes], T], data: bytes) -> T:
    exit_with_parent()
    # A full collection walks the whole file's objects, and could do so with the write lock held.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 2**30)
    try:
        return work(data)
    except OperationalError as error:
        raise _DatabaseFault(error, error.__cause__) from error
