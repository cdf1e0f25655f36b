"""The `shipslog` command: Django's commands and ours."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shipslog.settings")
    execute_from_command_line(["shipslog", *sys.argv[1:]])
