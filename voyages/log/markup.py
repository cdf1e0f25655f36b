from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# No raw HTML, and no images: they would call on other sites from the players' phones.
MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable(["image", "table"])


def render(text: str) -> SafeString:
    return SafeString(MARKDOWN.render(text))
