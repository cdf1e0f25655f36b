"""The processes that `serve` starts. They import this before Django is set up."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import django
from django.core.management import call_command
from django.urls import get_resolver

from common.processes import exit_with_parent

RESTART_AFTER_SECONDS = 3


def allow_open_files(count: int) -> None:
    """Each connection is an open file, and a process starts with 256 on macOS, 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def load_site() -> Callable[..., object]:
    exit_with_parent()
    from shipslog.asgi import application

    # Import every view now, so that the first visitor does not wait for it.
    _ = get_resolver().url_patterns
    return application


def run_jobs() -> None:
    exit_with_parent()
    # Ctrl-C reaches the whole group, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)
    django.setup()
    call_command("runjobs")


@contextmanager
def jobs_process() -> Iterator[None]:
    """Run forecasts and PDFs beside the server, and start again if that process dies."""
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            process = multiprocessing.get_context("spawn").Process(target=run_jobs, name="jobs")
            process.start()
            while process.is_alive() and not stopping.is_set():
                process.join(0.5)
            # A job that is cut short is taken up again, so there is nothing to wait for.
            process.kill()
            process.join()
            stopping.wait(RESTART_AFTER_SECONDS)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
