import logging
import re

# Players' links, invitations, the first account's link and webhooks, also when quoted in a query.
SECRET_LINK = re.compile(
    r"((?:/|%2F)(?:p|join|welcome|webhooks(?:/|%2F)\d+)(?:/|%2F))[\w-]+", re.IGNORECASE
)


class DiscreetFormatter(logging.Formatter):
    """Blanks secret links in the whole record, traceback included."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[secret]", super().format(record))
