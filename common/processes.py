import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """Leave no orphan holding the port or the database, even if the parent is killed outright."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
