"""Who may see what. Whoever may not see a thing is told that it does not exist."""

import re
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns import queries
from campaigns.models import Campaign, Invitation, PlayerLink

M = TypeVar("M", bound=Model)

TOKEN = re.compile(r"[A-Za-z0-9_-]{1,64}")

# Every open players' page asks this once a second, and the ORM takes longer to build the query
# than the database takes to answer it.
PLAYER_CHANGES = """
    SELECT campaign.player_changes
    FROM campaigns_playerlink link
    JOIN campaigns_campaign campaign ON campaign.id = link.campaign_id
    WHERE link.token = %s AND NOT link.replaced
"""


class LinkReplaced(Http404):
    pass


def signed_in_gm(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise Http404
    return request.user


def gm_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    return get_object_or_404(Campaign, pk=campaign_id, gms=signed_in_gm(request).pk)


def gm_object(request: HttpRequest, queryset: QuerySet[M], pk: int, *, via: str = "campaign") -> M:
    """One row of a campaign that this GM runs. `via` is the lookup path to that campaign."""
    return get_object_or_404(queryset, pk=pk, **{f"{via}__gms": signed_in_gm(request).pk})


def player_link(token: str) -> PlayerLink:
    if not TOKEN.fullmatch(token):
        raise Http404
    link = get_object_or_404(PlayerLink.objects.select_related("campaign"), token=token)
    if link.replaced:
        raise LinkReplaced
    return link


def player_changes(token: str) -> int | None:
    """The change counter of a live link's campaign."""
    if not TOKEN.fullmatch(token):
        return None
    with connection.cursor() as cursor:
        cursor.execute(PLAYER_CHANGES, [token])
        row = cursor.fetchone()
    return row[0] if row else None


def open_invitation(token: str) -> Invitation:
    if not TOKEN.fullmatch(token):
        raise Http404
    return get_object_or_404(queries.open_invitations().select_related("campaign"), token=token)
