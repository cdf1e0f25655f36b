from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from shipslog import backups


class Command(BaseCommand):
    help = "Save every account, campaign, link and map to one file. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The zip file to write.")

    def handle(self, *, file: Path, **_: Any) -> None:
        backups.write(file)
        self.stdout.write(f"Backed up to {file}. It holds your secrets, so keep it private.")
