"""When two spellings are one name."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

# Keyboards and word processors swap these for one another unasked. The unseen marks come along
# when a name is copied from a page.
_PLAIN = str.maketrans(
    dict.fromkeys("’‘‚‛ʼʻʹ′´`", "'")
    | dict.fromkeys("“”„‟«»‹›「」", '"')
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def plain_marks(text: str) -> str:
    """With one kind each of apostrophe, quotation mark and dash."""
    return text.translate(_PLAIN)


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spaces, apostrophes, quotes or dashes."""
    return "".join(unicodedata.normalize("NFC", plain_marks(name).casefold()).split())


def unused_name(name: str, taken: Iterable[str], longest: int) -> str:
    """With a number after it, if it is taken."""
    keys = set(map(name_key, taken))
    numbered = (f"{name[: longest - 6]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if name_key(each) not in keys)
