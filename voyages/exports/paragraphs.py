"""A note as plain data for the typesetter: a flat list of paragraphs, each of styled runs.

It is flat so that no depth of nesting in a note can exhaust the typesetter.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.token import Token

from voyages.log.markup import MARKDOWN
from voyages.log.types import Writing

DEEPEST = 4


@dataclass(frozen=True)
class TextRun:
    text: str
    styles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Paragraph:
    runs: list[TextRun]
    depth: int = 0
    # The bullet or number of a list item.
    marker: str = ""


def paragraphs(writing: Writing) -> list[Paragraph]:
    if not writing.is_markdown:
        return [Paragraph([TextRun("\n".join(writing.text.splitlines()))])]
    found: list[Paragraph] = []
    inside: Counter[str] = Counter()
    marker = ""
    for token in MARKDOWN.parse(writing.text):
        inside[token.tag] += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif runs := list(_runs(token, inside)):
            found.append(Paragraph(runs, min(DEEPEST, inside["li"]), marker))
            marker = ""
    return found


def _runs(block: Token, inside: Counter[str]) -> Iterator[TextRun]:
    if block.type in ("fence", "code_block"):
        yield TextRun(block.content.rstrip(), ("code",))
    headed = any(inside[tag] for tag in ("h1", "h2", "h3", "h4", "h5", "h6"))
    within = Counter(strong=int(headed), em=inside["blockquote"])
    address = ""
    for token in block.children or []:
        within[token.tag] += token.nesting
        styles = tuple(style for style in ("strong", "em", "s") if within[style])
        if token.type == "link_open":
            address = "" if token.info == "auto" else str(token.attrs["href"])
        elif token.type == "link_close" and address:
            # Paper cannot be clicked.
            yield TextRun(f" ({address})", styles)
        elif token.type in ("softbreak", "hardbreak"):
            yield TextRun("\n")
        elif token.content:
            yield TextRun(
                token.content, (*styles, "code") if token.type == "code_inline" else styles
            )
