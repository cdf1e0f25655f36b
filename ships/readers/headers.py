"""Finds the roster among a file's tables, and what each of its columns holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ships.readers.reading import BadFile
from ships.readers.spellings import heading, posts_in, squash
from ships.readers.tables import Grid, GridRow
from ships.readers.values import quoted

# How far down a header may stand, under a title and notes.
HEADER_ROWS = 30
# Beside another column of posts, one of these holds titles.
TITLE_HEADINGS = ("title", "titles", "jobtitle")
# No roster is refused for having two of these. The second is reported as left out.
ASIDES = ("note", "secret_note", "loyalty")


@dataclass(slots=True)
class Layout:
    table: Grid
    header: GridRow | None
    body: list[GridRow]
    columns: dict[str, int]
    skills: dict[str, int] = field(default_factory=dict)

    def cell(self, row: GridRow, column: str) -> str:
        return _cell(row, self.columns.get(column))

    def skill(self, row: GridRow, skill: str) -> str:
        return _cell(row, self.skills[skill])

    def unused(self) -> list[str]:
        used = {*self.columns.values(), *self.skills.values()}
        cells = self.header.cells if self.header else []
        return [cell for index, cell in enumerate(cells) if cell and index not in used]


def find_layout(tables: list[Grid], posts: Mapping[str, str], skills: Mapping[str, str]) -> Layout:
    headed = [layout for table in tables if (layout := _headed(table, posts, skills))]
    headed = [layout for layout in headed if layout.body] or headed
    if len(headed) > 1:
        places = [
            f"{each.table.source} at row {each.header.number}" for each in headed if each.header
        ]
        raise BadFile(f"There is more than one roster here: {', '.join(places[:5])}. Keep one.")
    layout = headed[0] if headed else next(filter(None, (_bare(t, posts) for t in tables)), None)
    if layout is None:
        raise BadFile(_what_is_missing(tables))
    if layout.table.fault:
        raise BadFile(layout.table.fault)
    return layout


def _cell(row: GridRow, index: int | None) -> str:
    return row.cells[index] if index is not None and index < len(row.cells) else ""


def _candidates(row: GridRow) -> dict[str, list[tuple[int, int]]]:
    found: dict[str, list[tuple[int, int]]] = {}
    for index, cell in enumerate(row.cells):
        if match := heading(cell):
            found.setdefault(match[0], []).append((match[1], index))
    return {column: sorted(ranked) for column, ranked in found.items()}


def _headed(table: Grid, posts: Mapping[str, str], skills: Mapping[str, str]) -> Layout | None:
    for position, row in enumerate(table.rows[:HEADER_ROWS]):
        found = _candidates(row)
        if "post" not in found or found.keys().isdisjoint({"name", "first_name"}):
            continue
        for column, ranked in found.items():
            if column not in ASIDES and len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
                twice = quoted(row.cells[ranked[0][1]])
                raise BadFile(f"Row {row.number} has two columns headed {twice}. Rename one.")
        words = [squash(cell) for cell in row.cells]
        # A header that is repeated on every printed page is not a person.
        body = [r for r in table.rows[position + 1 :] if [squash(c) for c in r.cells] != words]
        columns = {column: ranked[0][1] for column, ranked in found.items()}
        columns["post"] = max(
            (index for _, index in found["post"]), key=lambda i: _posts_under(i, body, posts)
        )
        others = (index for _, index in found["post"] if index != columns["post"])
        if titles := [index for index in others if words[index] in TITLE_HEADINGS]:
            columns["title"] = titles[0]
        by_skill = {skills[word]: index for index, word in enumerate(words) if word in skills}
        return Layout(table, row, body, columns, by_skill)
    return None


def _posts_under(index: int, rows: list[GridRow], posts: Mapping[str, str]) -> int:
    return sum(bool(posts_in(_cell(row, index), posts)) for row in rows)


def _bare(table: Grid, posts: Mapping[str, str]) -> Layout | None:
    """Rows pasted without their header: a name and a post either way round, then a bonus."""
    rows = table.rows
    if not rows or any(len(row.cells) < 2 or any(row.cells[3:]) for row in rows):
        return None
    held = [_posts_under(index, rows, posts) for index in (0, 1)]
    bonuses = all(re.fullmatch(r"([+−-] ?)?\d{0,2}", _cell(row, 2)) for row in rows)
    if sum(map(bool, held)) != 1 or not bonuses or _candidates(rows[0]):
        return None
    post = held.index(max(held))
    # A first row with no known post is more likely a header that we cannot read than a person.
    if not posts_in(rows[0].cells[post], posts):
        return None
    return Layout(table, None, rows, {"name": 1 - post, "post": post, "bonus": 2})


def _what_is_missing(tables: list[Grid]) -> str:
    for row in (row for table in tables for row in table.rows[:HEADER_ROWS]):
        found = _candidates(row)
        if "name" in found and len(row.cells) > 1:
            return f"Row {row.number} has no column for posts. Head one “Post” or “Role”."
        if "post" in found and len(row.cells) > 1:
            return f"Row {row.number} has no column for names. Head one “Name”."
    return (
        "This is neither a ship from Foundry or 5etools nor a roster. "
        "A roster needs a header row with the columns “Name” and “Post”."
    )
