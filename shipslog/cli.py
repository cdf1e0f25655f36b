"""The `shipslog` command: Django's commands and ours."""

import io
import os
import signal
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from shipslog import __version__

USAGE = """\
Usage: shipslog COMMAND [OPTIONS]

  serve                 Run Shipslog and open it in the browser
  demo                  Give the first GM a sample campaign
  simulate FILE         Play a scenario file through the rules
  import FILE           Read ships, a crew roster or an exported campaign
  backup FILE           Save everything to one file
  restore FILE          Bring a backup into an empty data folder
  changepassword NAME   Reset a GM's password

`shipslog COMMAND --help` explains a command. `shipslog help` lists Django's too."""

# `serve`, `backup` and `restore` prepare the data folder themselves. Other commands need none.
NEED_TABLES = {"changepassword", "createsuperuser", "demo", "import"}
NEED_FOLDER = {"dbshell", "makemigrations", "migrate", "runserver", "showmigrations"}


def main() -> None:
    write_utf8()
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments in (["--version"], ["version"]):
        print(f"Shipslog {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shipslog.settings")
    if arguments[0] in ("backup", "restore"):
        # Unwind as for Ctrl-C, so that their temporary copies are removed.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        django.setup()
        if not {"-h", "--help", "--dry-run"}.intersection(arguments):
            make_ready_for(arguments[0])
        execute_from_command_line(["shipslog", *arguments])
    except (CommandError, ImproperlyConfigured) as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, closed the pipe. A normal exit would flush to it again.
        os._exit(1)


def write_utf8() -> None:
    """Windows encodes piped output in its ANSI code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def make_ready_for(command: str) -> None:
    # This imports models, so it must wait for django.setup().
    from shipslog import startup

    if command in NEED_TABLES:
        startup.make_ready()
    elif command in NEED_FOLDER:
        startup.open_data_folder()
        startup.check_connection()
