import logging
import time
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import DatabaseError, connection

from voyages.jobs.worker import work

LOOK_EVERY_SECONDS = 0.25
AFTER_A_FAULT_SECONDS = 5

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Do forecasts, PDFs and posts without Redis. `serve` starts this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="Stop when no work is waiting.")

    def handle(self, *, once: bool, **_: Any) -> None:
        if once:
            while work():
                pass
            return
        if connection.vendor == "sqlite":
            # Play waits for the write lock, so do not hold it for the disk. What a power cut
            # could then lose is only work that will be done again.
            connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
            connection.close()
        while True:
            try:
                if not work():
                    time.sleep(LOOK_EVERY_SECONDS)
            except DatabaseError as fault:
                logger.warning("Jobs must wait for the database: %s", fault)
                connection.close()
                time.sleep(AFTER_A_FAULT_SECONDS)
