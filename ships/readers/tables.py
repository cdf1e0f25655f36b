"""Rows of cells out of a workbook, a delimited file or a Markdown table."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from ships.readers.reading import COLUMNS, ROWS, UNPACKED_BYTES, BadFile
from ships.readers.values import tidy

DELIMITERS = "\t;,"
SHEETS = 20
EXCEL_ROWS = 1_048_576
MARKDOWN_RULE = re.compile(r":?-+:?")


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Grid:
    """A table read from a file. A file gives one for each delimiter or worksheet to be tried."""

    source: str
    rows: list[GridRow]
    # Why reading stopped early. It is raised only if this grid proves to be the roster.
    fault: str = ""


def text_tables(text: str) -> list[Grid]:
    return [*(_delimited(text, delimiter) for delimiter in DELIMITERS), *_markdown(text)]


def _delimited(text: str, delimiter: str) -> Grid:
    source = "tab-separated table" if delimiter == "\t" else "CSV"
    lines = list(islice(io.StringIO(text, newline=None), ROWS + 1))
    escaped = io.StringIO(_escape_nicknames("".join(lines), delimiter))
    # The last line is a sentinel, which is missing from the records if a quotation never closes.
    reader = csv.reader([*escaped, "\x00"], delimiter=delimiter, skipinitialspace=True)
    records: list[list[str]] = []
    try:
        records.extend(reader)
    except csv.Error:
        return _grid(source, enumerate(records, 1), f"Row {len(records) + 1} is far too long.")
    fault = ""
    if records.pop() != ["\x00"]:
        fault = f"Row {len(records) + 1} opens a quotation mark that is never closed."
    elif delimiter != "\t" and _stops_short(records) and not text.endswith(("\n", "\r")):
        fault = f"Row {len(records)} stops short of the last column. The file looks cut off."
    return _grid(source, enumerate(records, 1), _too_long(len(lines)) or fault)


def _escape_nicknames(text: str, delimiter: str) -> str:
    """Quotes a cell such as `"Black" Jack` properly, or `csv` would drop its quotation marks."""
    quoted_cell = rf'"(?:[^"]|"")*+"[ \xa0]*+(?={delimiter}|$)'
    nicknamed = rf'"[^"\n]*+"[^{delimiter}\n]+'
    return re.sub(
        rf"(?m)(?:^|(?<={delimiter})) *+(?:{quoted_cell}|({nicknamed}))",
        lambda cell: '"{}"'.format(cell[1].replace('"', '""')) if cell[1] else cell[0],
        text,
    )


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
    return [_grid("Markdown table", run, _too_long(len(lines))) for run in runs if run]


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
            visible = [each for each in book.worksheets if each.sheet_state == "visible"]
            return [_worksheet_grid(each) for each in visible[:SHEETS]]
    except BadFile:
        raise
    # openpyxl has no error of its own: a damaged workbook raises whatever its parser meets.
    except Exception as error:
        raise BadFile("This is not a whole xlsx workbook. Save it again as xlsx or CSV.") from error


def _worksheet_grid(worksheet: Any) -> Grid:
    rows = worksheet.iter_rows(max_row=ROWS + 1, max_col=COLUMNS)
    records = [[_shown(cell.value, cell.number_format) for cell in row] for row in rows]
    fault = _too_long(len(records)) if len(records) > ROWS and _has_more(worksheet) else ""
    return _grid(f"sheet “{tidy(worksheet.title)}”", enumerate(records, 1), fault)


def _has_more(worksheet: Any) -> bool:
    """Whether any value stands below the last row allowed. A cell with only a colour has none."""
    rows = worksheet.iter_rows(ROWS + 1, EXCEL_ROWS, max_col=COLUMNS, values_only=True)
    # Grouping skips a run of empty rows quickly, and there may be a million.
    return any(tidy(str(value)) for row, _ in groupby(rows) for value in row if value is not None)


def _shown(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and "%" in (number_format or ""):
        return f"{value * 100:g}%"
    return "" if value is None else str(value)


def _too_long(rows: int) -> str:
    return f"A roster may have at most {ROWS:,} rows." if rows > ROWS else ""


def _grid(source: str, records: Iterable[tuple[int, Sequence[str]]], fault: str) -> Grid:
    rows = []
    for number, record in records:
        if any(record[COLUMNS:]):
            fault = fault or f"Row {number} has more than {COLUMNS} columns."
        if not any(record):
            continue
        # Keep line breaks inside a cell, since they may separate one post from the next.
        cells = ["\n".join(filter(None, map(tidy, c.splitlines()))) for c in record[:COLUMNS]]
        if any(cells):
            rows.append(GridRow(number, cells))
    return Grid(source, rows, fault)
