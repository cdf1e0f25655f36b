"""CSV that a spreadsheet opens as it was written, with no cell taken for a formula."""

from collections.abc import Iterable
from io import StringIO

from defusedcsv import csv

# Without it, Excel reads the file in the computer's own code page.
_BYTE_ORDER_MARK = "\ufeff"


def first_line(columns: Iterable[str]) -> str:
    return _BYTE_ORDER_MARK + lines([columns])


def lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    # A spreadsheet finds a formula behind a leading tab too, where defusedcsv does not look.
    csv.writer(text).writerows(
        [cell.strip() if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
