"""Reads a table that was copied from a book, a web page or a spreadsheet."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, product
from math import prod

from hazards.editor.pasted_lines import DICE, TEXT, Line, column, filled, split_table, unwanted
from hazards.engine.dice import MOST_SIDES, Dice, DiceError, excerpt, plain_dashes
from hazards.engine.packs.tables import MOST_ROWS, DieRange

# Within the longest cell that `csv` reads.
MOST_LETTERS = 130_000
MOST_LINES = 3_000
MOST_FOOTNOTES = 10

_ROLL = re.compile(r"(\d{1,4}(?: ?(?:-|to) ?\d{1,4})?)%?[.):,;]?(?:$| (?:- )?)")
_DICE_IN_HEADING = re.compile(rf"(?i)(?:^|\(|\broll )({DICE})(?!\w)")
_FOOTNOTE = re.compile(r"(?i)[*†‡¹²³]|\[\^|(?:foot)?notes?:|source:")


class PasteError(ValueError):
    pass


@dataclass
class PastedRow:
    cells: list[str]
    roll: DieRange | None = None
    weight: int | None = None
    # The heads of the columns. A table that is rolled on drops its number and its empty cells.
    titles: list[str] = field(default_factory=list)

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
    footnotes: list[str] = field(default_factory=list)
    columns_left_out: list[str] = field(default_factory=list)
    # The dice whose odds became the rows' weights.
    dice: Dice | None = None


def read_table(text: str, *, rolled: bool = True) -> PastedTable:
    """Raises PasteError. In a table that is not `rolled` on, a number is a cell like any other."""
    if len(text) > MOST_LETTERS or len(text.splitlines()) > MOST_LINES:
        raise PasteError(f"Paste at most {MOST_LETTERS:,} characters, in {MOST_LINES:,} lines.")
    above, heading, body = split_table(text)
    # Whatever their order when pasted, the number comes first and the name next.
    order = sorted(range(len(heading)), key=lambda at: _column_rank(heading[at]))
    left_out = unwanted(heading) if rolled else []
    order = [at for at in order if at not in left_out] or order
    titles = [heading[at] for at in order]
    body = [
        it and [*("".join(it[at : at + 1]) for at in order), *it[len(heading) :]] for it in body
    ]
    body = [cells if any(cells) else [] for cells in body]
    lines, footnotes = _without_footnotes(body, rolled=rolled)
    if not rolled:
        if len(lines) > 1 and re.match(r"(?i)totals?\b", _joined(lines[-1])):
            footnotes.insert(0, lines.pop())
        words = [_joined(cells) for cells in lines]
        first = (
            0 if heading else next((at for at, it in enumerate(words) if re.search(r"\d", it)), 0)
        )
        table = PastedTable([PastedRow(it, titles=titles) for it in lines[first:]], words[:first])
    elif titles and titles[0].lower().startswith("weight"):
        table = _weighted(lines)
    else:
        dice = _several_dice([*titles[:1], *map(_joined, [*above, *_opening(lines)][::-1])])
        table = _ranged(lines, dice.total(dice.lowest_value) if dice else 1) or _listed(lines)
        if dice and table.rows:
            _weigh(table, dice)
    table.headings[:0] = filter(None, map(_joined, [*above, heading]))
    table.footnotes = [_joined(cells) for cells in footnotes]
    table.columns_left_out = filled([heading[at] for at in left_out])
    if not table.rows:
        raise PasteError("There are no rows here. Paste lines such as “1–3 A derelict”.")
    if len(table.rows) > MOST_ROWS:
        raise PasteError(f"A table has at most {MOST_ROWS} rows, and this has {len(table.rows):,}.")
    for number, row in enumerate(table.rows, start=1):
        if rolled:
            row.cells, row.titles = filled(row.cells), titles
        if not row.cells:
            raise PasteError(f"Row {number} has a number, but nothing beside it.")
    return table


def _column_rank(title: str) -> int:
    return TEXT if (kind := column(title)) is None else kind


def _joined(cells: Line) -> str:
    return " ".join(filled(cells))


def _without_footnotes(body: list[Line], *, rolled: bool) -> tuple[list[Line], list[Line]]:
    """Footnotes stand at the end, after a blank line, and look unlike the rows."""
    blocks = [list(lines) for is_text, lines in groupby(body, bool) if is_text]
    footnotes: list[Line] = []
    for _ in range(min(len(blocks) - 1, MOST_FOOTNOTES)):
        if not _is_footnote(blocks[-1], blocks[:-1], rolled=rolled):
            break
        footnotes[:0] = blocks.pop()
    return [cells for block in blocks for cells in block], footnotes


def _is_footnote(block: list[Line], before: list[list[Line]], *, rolled: bool) -> bool:
    lines = [cells for earlier in before for cells in earlier]
    if any(len(filled(cells)) > 1 for cells in block):
        return False
    rows = [row for cells in lines if rolled and (row := _roll(cells))]
    # A star may as well be the bullet of a row.
    stars = sum(_joined(cells).startswith("* ") for cells in [*lines, *block])
    if _FOOTNOTE.match(_joined(block[0])) and (rows or stars < 2):
        return True
    if not rows:
        in_columns = all(len(filled(cells)) > 1 for cells in before[-1])
        sentences = [_joined(cells).endswith(".") for cells in [*lines, block[-1]]]
        return in_columns or (len(before[-1]) > 1 and sentences[-1] and not any(sentences[:-1]))
    if rolls := [row.roll for cells in block if (row := _roll(cells))]:
        # A numbered note repeats a number that a row has.
        return (
            len(block) == 1
            and len(rows) > 1
            and rolls == [DieRange(1, 1)]
            and any(row.roll and row.roll.low == 1 for row in rows)
        )
    # Where other rows run to a second paragraph, so may the last.
    first = next(at for at, earlier in enumerate(before) if any(map(_roll, earlier)))
    spaced = [_roll(earlier[0]) is not None for earlier in before[first + 1 :]]
    if spaced != sorted(spaced, reverse=True):
        return False
    return bool(rows[-1].cells) or not _roll(lines[-1])


def _opening(lines: list[Line]) -> list[Line]:
    """The lines above the first that begins with a roll, if any does."""
    return lines[: next((at for at, cells in enumerate(lines) if _roll(cells)), 0)]


def _several_dice(headings: list[str]) -> Dice | None:
    """The dice that the first of these to name any names, unless that is one plain die."""
    if not (found := next(filter(None, map(_DICE_IN_HEADING.search, headings)), None)):
        return None
    try:
        dice = Dice.parse(found[1])
    except DiceError as error:
        raise PasteError(str(error)) from None
    return dice if dice.lowest_value > 1 or dice.plus else None


def _weigh(table: PastedTable, dice: Dice) -> None:
    """Turns each row's range into the number of ways in which the dice fall in it."""
    sides = [sides for count, sides in dice.kinds for _ in range(count)]
    if prod(sides) > MOST_SIDES:
        raise PasteError(
            f"{dice} can fall in over {MOST_SIDES:,} ways, which is more than a table has room "
            "for. Head the column “Weight”, and give each row one."
        )
    ways = Counter(dice.total(sum(faces)) for faces in product(*(range(1, n + 1) for n in sides)))
    shows = f"{dice} shows {min(ways)} to {max(ways)}"
    if table.rows[0].roll is None and len(table.rows) != len(ways):
        raise PasteError(f"{shows}. Give each row its number.")
    for total, row in enumerate(table.rows, min(ways)):
        roll = row.roll or DieRange(total, total)
        totals = range(roll.low, roll.high + 1)
        if not all(each in ways for each in totals):
            raise PasteError(f"{shows}, each for one row. Mend the row for {roll}.")
        row.roll, row.weight = None, sum(map(ways.pop, totals))
    table.dice = dice


def _roll(cells: Line) -> PastedRow | None:
    """The row that this line would begin, if it starts with a number or a range."""
    first, *rest = filter(None, cells)
    if not (match := _ROLL.match(plain_dashes(first))):
        return None
    try:
        return PastedRow([*filter(None, [first[match.end() :]]), *rest], DieRange.parse(match[1]))
    except ValueError as error:
        raise PasteError(str(error)) from None


def _ranged(lines: list[Line], lowest: int) -> PastedTable | None:
    """None unless its rows begin with rolls."""
    starts = _row_starts(lines, lowest)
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


def _row_starts(lines: list[Line], lowest: int) -> dict[int, PastedRow]:
    """The rows by line. A number may also begin a title, or a wrapped line: “20 feet long”."""
    found = [(at, row, row.roll) for at, it in enumerate(lines) if (row := _roll(it)) and row.roll]
    if len(found) > 1 and found[1][2].low == lowest < found[0][2].low == found[0][2].high:
        del found[0]
    sure = {at for at, row, _ in found if any(lines[at][1:]) or row.text[:1].isupper()}
    taken = {roll.low for at, _, roll in found if at in sure}
    starts, following = {}, lowest
    for at, row, roll in found:
        in_turn = roll.low == following or following < roll.low < roll.high
        if at in sure or (in_turn and roll.low not in taken):
            starts[at], following = row, roll.high + 1
    return starts


def _weighted(lines: list[Line]) -> PastedTable:
    rows = []
    for weight, *cells in lines:
        if not (found := re.fullmatch(r"(?:(?!0)(\d{1,4})(?:[.,]00?)?%?)?", weight)):
            raise PasteError(f"“{excerpt(weight)}” is not a weight. Use a whole number from 1 up.")
        rows.append(PastedRow(cells, weight=int(found[1]) if weight else None))
    return PastedTable(rows)


def _listed(lines: list[Line]) -> PastedTable:
    """A row to a line. Where rows begin with a capital, a line that does not was wrapped."""
    rows: list[PastedRow] = []
    headings = []
    for first, *rest in lines:
        if re.match(r"#+ ", first):
            headings.append(first)
        elif rows and not rest and first[:1].islower() and rows[-1].text[:1].isupper():
            rows[-1].run_on(first)
        else:
            rows.append(PastedRow([re.sub(r"^[-*•–] ", "", first), *rest]))
    return PastedTable(rows, headings)
