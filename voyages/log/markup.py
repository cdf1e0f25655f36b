"""The Markdown of notes."""

import re
from functools import cache
from html import unescape
from typing import Any

from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore


def _add_scheme(_: LinkifyIt, match: Any) -> None:
    match.url = f"https://{match.url}"


def _align_by_class(state: StateCore) -> None:
    """The content security policy forbids the inline style that aligns a column."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")


@cache
def parser() -> MarkdownIt:
    """No raw HTML, and no images: they would call on other sites from the players' phones."""
    markdown = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 20})
    markdown.disable("image")
    markdown.core.ruler.push("align_by_class", _align_by_class)
    # An address needs its scheme or "www.", or else "she sank.It was dark" would hold a link.
    markdown.linkify = LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False})
    patterns = markdown.linkify.re
    after_www = re.compile(f"^{patterns['src_host_port_strict']}{patterns['src_path']}", re.I)
    markdown.linkify.add("www.", {"validate": after_www, "normalize": _add_scheme})
    return markdown


def render(text: str) -> SafeString:
    return SafeString(parser().render(text))


def without_markup(text: str) -> str:
    """The words that a reader of the note sees."""
    return unescape(strip_tags(render(text)))
