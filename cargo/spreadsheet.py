"""The books as CSV."""

from io import StringIO

from defusedcsv import csv

from cargo.books import Account

COLUMNS = ("voyage", "passage", "day", "date", "heading", "reason", "in", "out", "balance")


def write(accounts: list[Account]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for number, account in enumerate(accounts, start=1):
        for line in account.lines:
            when = (number, str(account.voyage), line.day, line.date)
            sums = (line.amount, None) if line.amount > 0 else (None, -line.amount)
            writer.writerow([*when, line.heading, line.reason, *sums, line.balance])
    # Without the byte order mark, Excel reads the file in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")
