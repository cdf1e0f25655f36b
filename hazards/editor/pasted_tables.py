"""Reads a table that was copied from a book, a web page or a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hazards.engine.dice import excerpt, plain_dashes
from hazards.engine.packs.tables import MOST_ROWS, Span

# Within the longest cell that `csv` reads.
MOST_LETTERS = 130_000
MOST_LINES = 3_000

# A spreadsheet quotes a cell only if it holds a tab, a line break or a quotation mark, which it
# doubles. Any other quotation marks are the writer's own.
_CELL = re.compile(
    r'(?:"(?=[^"\t\n]*+(?:[\t\n]|""))(?P<quoted>(?:[^"]|"")*+)"|(?P<bare>[^\t\n]*+))(?P<end>\t|\n)'
)
_ROLL = re.compile(r"(\d{1,4}(?: ?(?:-|to) ?\d{1,4})?)%?[.):,;]?(?:$| (?:- )?)")
_NUMBER_HEADING = re.compile(r"(?:roll|range|\d*d(?:\d+|%))(?: roll)?|weights?", re.I)
_NAME_HEADING = re.compile(r"(?:name|title|encounter|hazard|cause|result)s?", re.I)
_HEADING = re.compile(f"{_NUMBER_HEADING.pattern}|{_NAME_HEADING.pattern}|text|dc", re.I)
_CSV_HEADING = re.compile(
    rf'"(?:{_HEADING.pattern})"(?P<quoted>[,;\t])|(?:{_HEADING.pattern})(?P<bare>[,;])', re.I
)


class PasteError(ValueError):
    pass


@dataclass
class PastedRow:
    cells: list[str]
    roll: Span | None = None
    weight: int | None = None

    @property
    def text(self) -> str:
        return " ".join(self.cells)

    def run_on(self, words: str) -> None:
        """Adds a line that was wrapped."""
        before = self.cells.pop() if self.cells else ""
        hyphenated = before.endswith("-") and before[-2:-1].isalpha()
        self.cells.append(before + words if hyphenated else f"{before} {words}".strip())


@dataclass
class PastedTable:
    rows: list[PastedRow] = field(default_factory=list)
    # Titles and the heads of columns, which are not rows.
    headings: list[str] = field(default_factory=list)


def read_table(text: str) -> PastedTable:
    """Raises PasteError."""
    if len(text) > MOST_LETTERS or len(text.splitlines()) > MOST_LINES:
        raise PasteError(f"Paste at most {MOST_LETTERS:,} characters, in {MOST_LINES:,} lines.")
    lines = [cells for cells in _lines(text) if re.search(r"[^-:=` ]", "".join(cells))]
    head = next((at for at, cells in enumerate(lines) if _is_heading(cells)), None)
    above, weighted = [], False
    if head is not None and not any(_roll(cells) for cells in lines[1:head]):
        above, heading = lines[: head + 1], lines[head]
        lines = [cells for cells in lines[head + 1 :] if cells != heading]
        order = sorted(range(len(heading)), key=lambda at: _column_rank(heading[at]))
        lines = [[*("".join(it[at : at + 1]) for at in order), *it[len(order) :]] for it in lines]
        weighted = heading[order[0]].lower().startswith("weight")
    table = _weighted(lines) if weighted else _ranged(lines) or _listed(lines)
    table.headings[:0] = map(_joined, above)
    if not table.rows:
        raise PasteError("There are no rows here. Paste lines such as “1–3 A derelict”.")
    if len(table.rows) > MOST_ROWS:
        raise PasteError(f"A table has at most {MOST_ROWS} rows, and this has {len(table.rows):,}.")
    for number, row in enumerate(table.rows, start=1):
        row.cells = [cell for cell in row.cells if cell]
        if not row.cells:
            raise PasteError(f"Row {number} has a number, but nothing beside it.")
    return table


def _lines(text: str) -> Iterator[list[str]]:
    """The cells of each line, divided by tabs, a Markdown table's bars, or as in a CSV file."""
    lines = [f"{line}\n" for line in text.replace("\ufeff", "").splitlines()]
    # Commas are also punctuation, so they divide cells only under a heading such as `d20,Name`.
    if lines and (heading := _CSV_HEADING.match(lines[0])):
        for row in csv.reader(lines, delimiter=heading["quoted"] or heading["bare"]):
            yield [" ".join(cell.split()) for cell in row]
        return
    cells: list[str] = []
    for match in _CELL.finditer("".join(lines)):
        cell = match["bare"] if match["quoted"] is None else match["quoted"].replace('""', '"')
        cells.append(" ".join(cell.split()))
        if match["end"] == "\n":
            if len(cells) == 1 and "|" in cells[0]:
                cells = [cell.strip(" *") for cell in cells[0].strip("|").split("|")]
            yield cells
            cells = []


def _column_rank(title: str) -> int:
    """Whatever their order when pasted, the number comes first and the name next."""
    return 0 if _NUMBER_HEADING.fullmatch(title) else 1 if _NAME_HEADING.fullmatch(title) else 2


def _joined(cells: list[str]) -> str:
    return " ".join(filter(None, cells))


def _is_heading(cells: list[str]) -> bool:
    ends = (next(filter(None, cells)), cells[-1])
    return not _roll(cells) and any(map(_HEADING.fullmatch, ends))


def _roll(cells: list[str]) -> PastedRow | None:
    """The row that this line would begin, if it starts with a number or a range."""
    first, *rest = filter(None, cells)
    if not (match := _ROLL.match(plain_dashes(first))):
        return None
    try:
        return PastedRow([*filter(None, [first[match.end() :]]), *rest], Span.parse(match[1]))
    except ValueError as error:
        raise PasteError(str(error)) from None


def _ranged(lines: list[list[str]]) -> PastedTable | None:
    """None unless its rows begin with rolls."""
    starts = _row_starts(lines)
    if not starts:
        return None
    table = PastedTable()
    for at, cells in enumerate(lines):
        words = _joined(cells)
        if at in starts:
            table.rows.append(starts[at])
        elif cells[0] and any(cells[1:]) and (table.rows or cells[0][0].isdigit()):
            raise PasteError(
                f"“{excerpt(cells[0])}” is not a range, in “{excerpt(words)}”. "
                "If a spreadsheet made a date of it, type it again."
            )
        elif not table.rows:
            table.headings.append(words)
        elif words not in table.headings:
            table.rows[-1].run_on(words)
    return table


def _row_starts(lines: list[list[str]]) -> dict[int, PastedRow]:
    """The rows by line. A number may also begin a title, or a wrapped line: “20 feet long”."""
    found = [(at, row, row.roll) for at, it in enumerate(lines) if (row := _roll(it)) and row.roll]
    if len(found) > 1 and found[1][2].low == 1 < found[0][2].low == found[0][2].high:
        del found[0]
    sure = {at for at, row, _ in found if any(lines[at][1:]) or row.text[:1].isupper()}
    taken = {roll.low for at, _, roll in found if at in sure}
    starts, following = {}, 1
    for at, row, roll in found:
        in_turn = roll.low == following or following < roll.low < roll.high
        if at in sure or (in_turn and roll.low not in taken):
            starts[at], following = row, roll.high + 1
    return starts


def _weighted(lines: list[list[str]]) -> PastedTable:
    rows = []
    for weight, *cells in lines:
        if not re.fullmatch(r"([1-9]\d{0,3}%?)?", weight):
            raise PasteError(f"“{excerpt(weight)}” is not a weight. Use a whole number from 1 up.")
        rows.append(PastedRow(cells, weight=int(weight.removesuffix("%")) if weight else None))
    return PastedTable(rows)


def _listed(lines: list[list[str]]) -> PastedTable:
    """A row to a line. Where rows begin with a capital, a line that does not was wrapped."""
    rows: list[PastedRow] = []
    for first, *rest in lines:
        if rows and not rest and first[:1].islower() and rows[-1].text[:1].isupper():
            rows[-1].run_on(first)
        else:
            rows.append(PastedRow([re.sub(r"^[-*•–] ", "", first), *rest]))
    return PastedTable(rows)
