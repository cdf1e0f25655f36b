"""A campaign's five tabs, and the pages under each."""

from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse

from campaigns.models import Campaign

register = template.Library()

# A tab opens at its first page.
TABS = {
    "Ships": {"campaign": "In service", "campaign-archive": "Archive"},
    "Chapters": {"campaign-chapters": "Chapters"},
    "Chart": {"campaign-charts": "Chart"},
    "Players’ link": {"campaign-share": "Players’ link"},
    "Settings": {
        "campaign-settings": "General",
        "house-rules": "House rules",
        "campaign-calendar": "Calendar",
    },
}


@register.inclusion_tag("campaigns/_tabs.html", takes_context=True)
def campaign_tabs(context: RequestContext, campaign: Campaign, under: str = "") -> dict[str, Any]:
    """Marks the page `under`, or else the one whose address this one begins with, and its tab."""
    hrefs = {page: reverse(page, args=[campaign.pk]) for pages in TABS.values() for page in pages}
    above = [page for page, href in hrefs.items() if context.request.path.startswith(href)]
    here = under or max(above, key=lambda page: len(hrefs[page]), default="")
    tabs = [
        (tab, hrefs[next(iter(pages))], "true" * (here in pages)) for tab, pages in TABS.items()
    ]
    beside = next((pages for pages in TABS.values() if here in pages and len(pages) > 1), {})
    pages = [(label, hrefs[page], "page" * (page == here)) for page, label in beside.items()]
    return {"tabs": tabs, "pages": pages}
