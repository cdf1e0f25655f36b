from typing import Any

from django import template
from django.db.models import Q

from campaigns.access import player_link
from recaps import queries, standings, text
from recaps.views.reading import RECAPS_A_PAGE
from voyages.story.search import normalise, terms

register = template.Library()

register.filter("paragraphs", text.paragraphs)
register.simple_tag(standings.standing)


@register.simple_tag
def undone_notice() -> str:
    return queries.UNDONE


@register.inclusion_tag("recaps/_previously.html")
def previously(token: str) -> dict[str, Any]:
    """For the players' page when it has no voyage, and so no panels."""
    return {
        "token": token,
        "chapter": queries.last_published(Q(campaign=player_link(token).campaign)),
    }


@register.simple_tag
def found_recaps(campaign_id: int, search: str, *, for_gm: bool) -> list[dict[str, Any]]:
    """Those that hold every word, each with its page of the players' list and the lines found."""
    wanted, found = terms(search), []
    newest_first = queries.recaps_for(campaign_id, for_gm=for_gm) if wanted else []
    for at, chapter in enumerate(reversed(newest_first)):
        words = normalise(f"{chapter} {chapter.recap}")
        if all(term in words for term in wanted):
            lines = chapter.recap.splitlines()
            lines = [line for line in lines if any(term in normalise(line) for term in wanted)]
            found.append({"chapter": chapter, "page": at // RECAPS_A_PAGE + 1, "lines": lines})
    return found
