from datetime import datetime
from math import ceil

from django import template

from campaigns.models import Campaign
from voyages.log.words import count
from webhooks import queries

register = template.Library()


@register.inclusion_tag("webhooks/_card.html")
def discord_card(campaign: Campaign) -> dict[str, object]:
    return {"campaign": campaign, "outbox": queries.outbox(campaign)}


@register.filter
def time_from(later: datetime, now: datetime) -> str:
    """Django's `timeuntil` says "0 minutes" of anything shorter than one."""
    seconds = ceil((later - now).total_seconds())
    return count(seconds, "second") if seconds < 90 else count(round(seconds / 60), "minute")
