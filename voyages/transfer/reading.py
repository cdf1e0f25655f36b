"""From the bytes of a file to an export that is safe to restore. No database is needed."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from common.formats import TooNew
from common.refusals import Refusal
from hazards.engine.faults import Fault, FaultyFile, faults_in
from voyages.transfer import envelope, parts
from voyages.transfer.checks import first_fault
from voyages.transfer.shapes import Export
from voyages.transfer.upgrades import upgraded

CUT_OFF = "The file is cut off. Export it again."
NOT_OURS = "This file is not one of Shipslog’s own JSON exports."

_EXPORT = TypeAdapter(Export)
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_WORTH_PARSING = 2_000_000


class BadExport(Refusal):
    """The file cannot be imported. The message says why, for the GM."""


def read_export(data: bytes) -> Export:
    require_within_limit(len(data))
    document = _parse(data)
    _require_importable(document)
    try:
        document = upgraded(document, document["version"])
        export = _EXPORT.validate_python(document)
    except TooNew as error:
        raise BadExport(str(error)) from None
    except ValidationError as error:
        raise _damaged(faults_in(error, document)[:3]) from None
    if fault := first_fault(export):
        raise _damaged([fault])
    try:
        export.parts = parts.read(export)
    except FaultyFile as error:
        raise _damaged(error.faults[:3]) from None
    return export


def require_within_limit(size: int) -> None:
    if size > envelope.FILE_BYTES:
        raise BadExport(f"The file is too large. The limit is {envelope.FILE_BYTES // 10**6} MB.")


def _parse(data: bytes) -> Any:
    try:
        data = data.decode(json.detect_encoding(data)).encode()
    except UnicodeError as error:
        if "end of data" in str(error) or "truncated" in str(error):
            raise BadExport(CUT_OFF) from None
        raise BadExport("The file is not UTF-8 text, as Shipslog’s JSON exports are.") from None
    if not data or data.isspace():
        raise BadExport("The file is empty.")
    if len(data) > _WORTH_PARSING and envelope.FORMAT.encode() not in data:
        raise BadExport(NOT_OURS)
    if rb"\u0000" in data and _NUL.search(data):
        raise BadExport("The file holds a NUL character, which cannot be stored.")
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise BadExport("The file is nested too deeply to be an export.") from None
        if str(error).startswith("EOF"):
            raise BadExport(CUT_OFF) from None
        if not data.lstrip().startswith(b"{"):
            raise BadExport(NOT_OURS) from None
        raise BadExport(f"The file is not valid JSON: {error}.") from None


def _require_importable(document: Any) -> None:
    if not isinstance(document, dict) or document.get("format") != envelope.FORMAT:
        raise BadExport(NOT_OURS)
    if document.get("copy") == "players":
        raise BadExport(
            "This is the players’ copy, which leaves out the secrets and the dice to come. "
            "Only the GM’s copy can be imported."
        )
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged([Fault(("version",), "this should be a whole number from 1")])


def _damaged(faults: Iterable[Fault]) -> BadExport:
    return BadExport(f"The export is damaged. {'; '.join(str(f).rstrip('.') for f in faults)}.")
