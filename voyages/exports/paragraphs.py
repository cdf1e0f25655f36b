"""A note as plain data for the typesetter: a flat list of paragraphs, each of styled runs.

It is flat so that no depth of nesting in a note can exhaust the typesetter.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.token import Token

from voyages.log.markup import parser
from voyages.log.types import Writing

DEEPEST = 4
# A wider table would not fit the page, and is printed with a row to a paragraph.
MOST_COLUMNS = 8
# Typst refuses a link of 8,000 bytes.
LONGEST_LINK = 2_000


@dataclass(frozen=True)
class TextRun:
    text: str
    styles: tuple[str, ...] = ()
    link: str = ""


@dataclass(frozen=True)
class Paragraph:
    runs: list[TextRun]
    depth: int = 0
    # The bullet or number of a list item.
    marker: str = ""
    # A table has no runs of its own. Its first row is the heading, and each cell is a list of runs.
    rows: list[list[list[TextRun]]] = field(default_factory=list)
    alignments: list[str] = field(default_factory=list)


def paragraphs(writing: Writing) -> list[Paragraph]:
    if not writing.is_markdown:
        return [Paragraph([TextRun("\n".join(writing.text.splitlines()))])]
    found: list[Paragraph] = []
    inside: Counter[str] = Counter()
    marker = ""
    for token in parser().parse(writing.text):
        inside[token.tag] += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type == "table_open":
            table = Paragraph([], min(DEEPEST, inside["li"]), marker)
        elif token.type == "table_close":
            found += _fitted(table)
            marker = ""
        elif inside["table"]:
            _add_to_table(table, token)
        elif runs := list(_runs(token, inside)):
            found.append(Paragraph(runs, min(DEEPEST, inside["li"]), marker))
            marker = ""
    return found


def _add_to_table(table: Paragraph, token: Token) -> None:
    if token.type == "tr_open":
        table.rows.append([])
    elif token.type == "th_open":
        table.alignments.append(str(token.attrs.get("class", "start")).removeprefix("align-"))
    elif token.type == "inline":
        table.rows[-1].append(list(_runs(token, Counter())))


def _fitted(table: Paragraph) -> list[Paragraph]:
    if len(table.alignments) <= MOST_COLUMNS:
        return [table]
    between = TextRun(" · ")
    lines = ([run for cell in row if cell for run in (between, *cell)] for row in table.rows)
    return [Paragraph(runs[1:], table.depth) for runs in lines if runs]


def _runs(block: Token, inside: Counter[str]) -> Iterator[TextRun]:
    if block.type in ("fence", "code_block"):
        yield TextRun(block.content.rstrip(), ("code",))
    headed = any(inside[tag] for tag in ("h1", "h2", "h3", "h4", "h5", "h6"))
    within = Counter(strong=int(headed), em=inside["blockquote"])
    address, spelt_out = "", False
    for token in block.children or []:
        within[token.tag] += token.nesting
        styles = tuple(style for style in ("strong", "em", "s") if within[style])
        if token.type == "link_open":
            address, spelt_out = str(token.attrs["href"]), token.info == "auto"
        elif token.type == "link_close":
            if address and not spelt_out:
                # For those who read it on paper.
                yield TextRun(f" ({address})", styles)
            address = ""
        elif token.type in ("softbreak", "hardbreak"):
            yield TextRun("\n")
        elif token.content:
            code = ("code",) if token.type == "code_inline" else ()
            on_the_web = (
                address.startswith(("https://", "http://")) and len(address) <= LONGEST_LINK
            )
            yield TextRun(token.content, styles + code, address if on_the_web else "")
