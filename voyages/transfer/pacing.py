"""Making a long run of short writes without shutting others out of SQLite."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# SQLite keeps no queue. A waiting writer tries again after 25 ms at most in its first tenth of a
# second, and after 100 ms at most later on, so a rest must be that long for it to get in.
TURN_SECONDS = 0.1
REST_SHARE = 0.3
LONGEST_REST_SECONDS = 0.11


@contextmanager
def paced() -> Iterator[None]:
    """Rests now and then between the block's transactions."""
    turn_began = time.monotonic()

    def rest_first(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal turn_began
        worked = time.monotonic() - turn_began
        between_transactions = connection.vendor == "sqlite" and not connection.in_atomic_block
        if between_transactions and worked >= TURN_SECONDS:
            time.sleep(min(worked * REST_SHARE, LONGEST_REST_SECONDS))
            turn_began = time.monotonic()
        return execute(*arguments)

    with connection.execute_wrapper(rest_first):
        yield
