"""Rows of cells out of a workbook, a delimited file or a Markdown table."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from ships.readers.reading import COLUMNS, ROWS, UNPACKED_BYTES, BadFile
from ships.readers.values import tidy

DELIMITERS = "\t;,"
SHEETS = 20
MARKDOWN_RULE = re.compile(r":?-+:?")


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Grid:
    """One way to read the file. Whether it is the right way shows in its header."""

    source: str
    rows: list[GridRow]
    # Set where the rows end early. It counts only if this turns out to be the right table.
    fault: str = ""


def text_tables(text: str) -> list[Grid]:
    return [*(_delimited(text, delimiter) for delimiter in DELIMITERS), *_markdown(text)]


def _delimited(text: str, delimiter: str) -> Grid:
    source = "tab-separated table" if delimiter == "\t" else "CSV"
    # An extra line, which only a quotation that is never closed can swallow.
    lines = [*islice(io.StringIO(text, newline=None), ROWS + 1), "\x00"]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    records: list[list[str]] = []
    try:
        records.extend(reader)
    except csv.Error:
        return _table(source, enumerate(records, 1), f"Row {len(records) + 1} is far too long.")
    fault = ""
    if records.pop() != ["\x00"]:
        fault = f"Row {len(records) + 1} opens a quotation mark that is never closed."
    elif delimiter != "\t" and _stops_short(records) and not text.endswith(("\n", "\r")):
        fault = f"Row {len(records)} stops short of the last column. The file looks cut off."
    return _table(source, enumerate(records, 1), _too_long(len(lines) - 1) or fault)


def _stops_short(records: list[list[str]]) -> bool:
    widths = [len(record) for record in records[-3:]]
    return len(widths) == 3 and widths[0] == widths[1] > widths[2] and any(map(tidy, records[-1]))


def _markdown(text: str) -> list[Grid]:
    """A table for each run of lines with bars in them, since a page of notes may hold several."""
    lines = list(islice(io.StringIO(text, newline=None), ROWS + 1))
    runs: list[list[tuple[int, list[str]]]] = [[]]
    for number, line in enumerate(lines, 1):
        if "|" not in line:
            if line.strip():
                runs.append([])
            continue
        line = re.sub(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]", r"\1", line.strip().lstrip("> "))
        cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"), maxsplit=COLUMNS)
        if not all(MARKDOWN_RULE.fullmatch(cell.strip()) for cell in cells):
            runs[-1].append((number, [_unmarked(cell) for cell in cells]))
        elif len(runs[-1]) > 1:
            runs.append([runs[-1].pop()])
    return [_table("Markdown table", run, _too_long(len(lines))) for run in runs if run]


def _unmarked(cell: str) -> str:
    if not re.search(r"[<[*_`\\]", cell):
        return cell
    cell = re.sub(r"\[([^][]*)\]\([^()]*\)", r"\1", re.sub(r"<br ?/?>", "\n", cell))
    cell = re.sub(r"(?<![\\\w])[*_`]{1,3}(?=\S)|(?<=[^\s\\])[*_`]{1,3}(?!\w)", "", cell)
    return re.sub(r"\\([^\w\s])", r"\1", cell)


def workbook_tables(data: bytes) -> list[Grid]:
    # Imported here because it is slow to load, and few requests bring a workbook.
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
                raise BadFile(f"The workbook unpacks to over {UNPACKED_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tables = []
            for sheet in [s for s in book.worksheets if s.sheet_state == "visible"][:SHEETS]:
                found = sheet.iter_rows(max_row=ROWS + 1, max_col=COLUMNS)
                records = [[_shown(cell.value, cell.number_format) for cell in r] for r in found]
                filled = len(records) if records and any(records[-1]) else 0
                fault = _too_long(max(filled, sheet.max_row or 0))
                tables.append(_table(f"sheet “{tidy(sheet.title)}”", enumerate(records, 1), fault))
            return tables
    except BadFile:
        raise
    # openpyxl has no error of its own: a damaged workbook raises whatever its parser meets.
    except Exception as error:
        raise BadFile("This is not a whole xlsx workbook. Save it again as xlsx or CSV.") from error


def _shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and "%" in (number_format or ""):
        return f"{value * 100:g}%"
    return "" if value is None else str(value)


def _too_long(rows: int) -> str:
    return f"A roster may have at most {ROWS:,} rows." if rows > ROWS else ""


def _table(source: str, records: Iterable[tuple[int, Sequence[str]]], fault: str) -> Grid:
    rows = []
    for number, record in records:
        if any(record[COLUMNS:]):
            fault = fault or f"Row {number} has more than {COLUMNS} columns."
        if not any(record):
            continue
        # A line break inside a cell parts one post from the next.
        cells = ["\n".join(filter(None, map(tidy, c.splitlines()))) for c in record[:COLUMNS]]
        if any(cells):
            rows.append(GridRow(number, cells))
    return Grid(source, rows, fault)
