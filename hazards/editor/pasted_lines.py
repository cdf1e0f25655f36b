"""Pasted text as lines of cells, and which of the lines heads the columns."""

import csv
import re
from collections.abc import Iterable, Iterator

from common import markdown

# A blank line has no cells.
Line = list[str]

DICE = r"\d*d(?:\d+|%)(?: ?\+ ?(?:\d*d)?\d+)*"
NUMBER, NAME, PRICE, TEXT = range(4)
_HEADINGS = {
    NUMBER: rf"(?:(?:roll|range|die|dice) ?)?\(?{DICE}\)?(?: roll| result)?"
    r"|(?:die |dice )?roll|range|die|dice|weights?|#|no\.?|number",
    NAME: r"(?:name|title|encounter|event|hazard|cause|result|(?:trade )?good|item)s?"
    r"|cargo|commodity",
    PRICE: r"(?:usual |base )?(?:price|cost|value)(?: ?[(/].*| (?:per|for|in|a) .*)?",
    TEXT: r"text|dc|(?:description|detail|note|effect)s?|what (?:is seen|it is|happens)"
    r"|only in|brings",
}
# How far down a heading may stand, under a title and notes.
HEADING_LINES = 30

# A spreadsheet quotes a cell only if it holds a tab, a line break or a quotation mark, which it
# doubles. Any other quotation marks are the writer's own.
_CELL = re.compile(
    r'(?:"(?=[^"\t\n]*+(?:[\t\n]|""))(?P<quoted>(?>(?:[^"]|"")*))"'
    r"|(?P<bare>[^\t\n]*+))(?P<end>\t|\n)"
)


def split_table(text: str) -> tuple[list[Line], Line, list[Line]]:
    """The lines above the heading, the heading if there is one, and the lines below."""
    raw = [f"{line}\n" for line in text.replace("\ufeff", "").splitlines()]
    lines, ruled = _tidied(_cells(raw))
    head = ruled if ruled is not None else _heading_at(lines)
    # Commas are also punctuation, so they divide cells only under a heading such as `d20,Name`.
    for delimiter in ",;\t" if head is None or len(lines[head]) == 1 else "":
        divided, _ = _tidied(csv.reader(raw, delimiter=delimiter, skipinitialspace=True))
        if (at := _heading_at(divided)) is not None and len(filled(divided[at])) > 1:
            lines, head = divided, at
            break
    if head is None:
        return [], [], lines
    return lines[:head], lines[head], [line for line in lines[head + 1 :] if line != lines[head]]


def column(title: str) -> int | None:
    """What a column with this heading holds."""
    return next((it for it, words in _HEADINGS.items() if re.fullmatch(words, title, re.I)), None)


def unwanted(heading: Line) -> list[int]:
    """The columns that must not join a row's text, which players may see."""
    described = any(re.fullmatch(r"(?i)text|descriptions?|what .*", title) for title in heading)
    whole = described and NAME in map(column, heading)
    return [
        at
        for at, title in enumerate(heading)
        if re.match(r"(?i)(gm|dm|secret)s?\b", title)
        or (whole and (column(title) is None or title.lower().startswith("note")))
    ]


def filled(cells: Line) -> Line:
    return [cell for cell in cells if cell]


def _cells(raw: list[str]) -> Iterator[Line]:
    """The cells of each line, divided by tabs or by a Markdown table's bars."""
    cells: Line = []
    for match in _CELL.finditer("".join(raw)):
        cells.append(
            match["bare"] if match["quoted"] is None else match["quoted"].replace('""', '"')
        )
        if match["end"] == "\n":
            yield markdown.row_cells(cells[0]) if len(cells) == 1 and "|" in cells[0] else cells
            cells = []


def _tidied(rows: Iterable[Line]) -> tuple[list[Line], int | None]:
    """The words alone, and the line that Markdown's row of dashes makes a heading."""
    lines: list[Line] = []
    ruled = None
    for row in rows:
        cells = [" ".join(markdown.unmarked(cell).split()) for cell in row]
        if re.search(r"[^-:=` ]", "".join(cells)):
            lines.append(cells)
        elif len(cells) < 2 or not markdown.is_rule(cells):
            lines.append([])
        elif ruled is None and lines and lines[-1] and not _is_figure(filled(lines[-1])[0]):
            ruled = len(lines) - 1
    return lines, None if ruled and _has_rows(lines[:ruled]) else ruled


def _heading_at(lines: list[Line]) -> int | None:
    """One word such as “Hazard” or “2d6” makes no heading, since a row may hold it too."""
    for at, cells in enumerate(lines[:HEADING_LINES]):
        if not cells or _is_figure(filled(cells)[0]) or _has_rows(lines[:at]):
            continue
        below = next(filter(None, lines[at + 1 :]), [])
        kinds = [column(cell) for cell in filled(cells)]
        if len(kinds) == 1:
            heads = kinds == [NUMBER] or (kinds != [None] and not any(lines[:at]))
        else:
            heads = None not in kinds or any(
                column(title) in (NUMBER, PRICE) and _is_figure(cell)
                for title, cell in zip(cells, below, strict=False)
            )
            named = re.fullmatch(r"(?i)name|title|encounter|event", filled(cells)[0])
            heads = heads or bool(
                named
                and len(below) == len(cells)
                and not column(below[0])
                and not _is_figure(below[0])
            )
        if heads:
            return at
    return None


def _is_figure(cell: str) -> bool:
    return re.match(r"\d++(?!d[\d%])", cell, re.I) is not None


def _has_rows(lines: list[Line]) -> bool:
    """Whether these are more than a title, which may itself begin with a number."""
    lines = list(filter(None, lines))
    return any(_is_figure(filled(cells)[0]) for cells in lines[1:])
