"""Tells what a file is by its content, and hands it to the right reader."""

import re
from collections.abc import Callable
from typing import Any

from pydantic_core import from_json

from hazards.engine.decoding import decode
from ships.duties import Duties, standard_duties
from ships.readers import fivetools, foundry, rosters
from ships.readers.characters import beyond, listing, pdf
from ships.readers.characters import foundry as foundry_character
from ships.readers.completing import complete
from ships.readers.reading import (
    FILE_BYTES,
    LIST_ENTRIES,
    SHIPS,
    TABLE_BYTES,
    BadFile,
    OwnExport,
    Reading,
)
from ships.readers.sketches import Sketch
from ships.readers.tables import text_tables
from ships.readers.values import at, quoted
from ships.readers.workbooks import workbook_tables

OWN_FORMAT = re.compile(rb'"format"\s*:\s*"shipslog"')


def read_file(name: str, data: bytes, duties: Duties | None = None) -> Reading:
    """Raises BadFile and nothing else. `duties` are the posts and skills that a roster may name."""
    duties = duties or standard_duties()
    # Our own exports may exceed FILE_BYTES, so look for them first. Dropping NULs covers UTF-16.
    if OWN_FORMAT.search(data.replace(b"\0", b"")):
        raise OwnExport
    if len(data) > FILE_BYTES:
        advice = " Save it without its pictures, or type the bonuses in." * _is_pdf(data)
        raise BadFile(f"The file is larger than {FILE_BYTES // 10**6} MB.{advice}")
    if _is_pdf(data):
        return listing.listed(*pdf.read(data), duties)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, duties)
    if name.lower().endswith(".xls") and data.startswith(b"\xd0\xcf"):
        raise BadFile("This is a workbook in Excel's old format. Save it as xlsx or CSV.")
    text = decode(data)
    if "\x00" in text:
        raise BadFile("This is not a JSON, CSV, Markdown, xlsx or PDF file.")
    return read_text(text, duties)


def read_text(text: str, duties: Duties | None = None) -> Reading:
    # Text from a chat often has a code fence. Blank its lines, so that row numbers stay true.
    text = re.sub(r"(?m)^```\w*\r?$", "", text.lstrip("\ufeff"))
    if not text.strip():
        raise BadFile("The file is empty.")
    # A comment is no JSON, but says that JSON was meant, and the refusal then names its line.
    if re.match(r'\s*(//.*\s*)?(\{|\[\s*([]{"]|\[\s*[][{"\d]|$))', text):
        return _read_json(text, duties or standard_duties())
    if len(text) > TABLE_BYTES:
        raise BadFile(f"A roster may be at most {TABLE_BYTES // 10**6} MB of text.")
    return rosters.read(text_tables(text), duties or standard_duties())


def _is_pdf(data: bytes) -> bool:
    # The format allows other bytes before its mark.
    return b"%PDF-" in data[:1024]


def _read_workbook(data: bytes, duties: Duties) -> Reading:
    tables, hidden = workbook_tables(data)
    try:
        reading = rosters.read(tables, duties)
    except BadFile as error:
        # What the roster lacks may be what was hidden.
        raise BadFile(" ".join([str(error), *hidden])) from error
    reading.notes[:0] = hidden
    return reading


def _read_json(text: str, duties: Duties) -> Reading:
    if re.match(r"\s*+\{.*\}[ \t\r]*+\n\s*+\{", text):
        return _read_pack(text)
    document = _parsed(text)
    if at(document, "format") == "shipslog":
        raise OwnExport
    if sheet := beyond.found_in(document):
        return listing.listed("D&D Beyond JSON", beyond.read(sheet), duties)
    if foundry.recognises(document) and foundry_character.recognises(document):
        return listing.listed("Foundry dnd5e character", foundry_character.read(document), duties)
    if foundry.recognises(document):
        return Reading("Foundry dnd5e vehicle", ships=[complete(foundry.read(document))])
    if entries := fivetools.entries(document):
        return _read_each("5etools", entries, fivetools.read)
    raise BadFile(
        "This JSON holds no ship from Foundry dnd5e or from 5etools, and no character from Foundry "
        "dnd5e or D&D Beyond. Type another game's figures in by hand."
    )


def _parsed(text: str, what: str = "The file") -> Any:
    try:
        return from_json(text.encode(errors="replace"), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise BadFile(f"{what} is nested more than 200 levels deep.") from error
        if str(error).startswith("EOF"):
            raise BadFile(f"{what} is cut off: {error}.") from error
        raise BadFile(f"{what} is not valid JSON: {error}.") from error


def _read_pack(text: str) -> Reading:
    """A Foundry `.db` pack, which has one JSON object on each line."""
    lines = text.rstrip().split("\n", LIST_ENTRIES)
    if len(lines) > LIST_ENTRIES:
        raise BadFile(f"The pack has more than {LIST_ENTRIES:,} lines.")
    documents = [_parsed(line, f"Line {n}") for n, line in enumerate(lines, 1) if line.strip()]
    if vehicles := foundry.pack_vehicles(documents):
        return _read_each("Foundry dnd5e pack", vehicles, foundry.read)
    raise BadFile("This pack holds no vehicle from Foundry dnd5e.")


def _read_each(
    source: str, entries: list[dict[str, Any]], read: Callable[[dict[str, Any]], Sketch]
) -> Reading:
    """An entry that cannot be read gets a note, and does not keep out the others."""
    if len(entries) > SHIPS:
        raise BadFile(f"The file holds {len(entries):,} vehicles, and may hold at most {SHIPS}.")
    reading = Reading(source)
    for number, entry in enumerate(entries, 1):
        try:
            reading.ships.append(complete(read(entry)))
        except BadFile as error:
            which = quoted(entry["name"]) if entry.get("name") else f"Entry {number}"
            reading.notes.append(f"{which} cannot be imported. {error}")
    if not reading.ships:
        raise BadFile(" ".join(reading.notes[:3]))
    return reading
