"""Readers for other tools' ships and for crew rosters. They touch no database."""

from ships.readers.files import read_file, read_text
from ships.readers.reading import BadFile, OwnExport, Person, Reading, ReadShip, as_json

__all__ = [
    "BadFile",
    "OwnExport",
    "Person",
    "ReadShip",
    "Reading",
    "as_json",
    "read_file",
    "read_text",
]
