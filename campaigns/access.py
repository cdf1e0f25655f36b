"""Who may see what. Whoever may not see a thing is told that it does not exist.

Finding a campaign, or anything in one, also activates its measures for the rest of the request.
"""

import re
from operator import attrgetter
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import queries
from campaigns.models import INVITATION_LASTS, Campaign, Invitation, PlayerLink
from common import measures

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


class SignedOut(Http404):
    """Raised before anything is looked up, so it tells nothing of what exists."""


class Gone(Http404):
    """A 404 whose reason the visitor may know. `label` goes on a button that leads `onward`."""

    heading: str
    explanation: str
    label = ""

    def __init__(self, onward: str = "") -> None:
        super().__init__()
        self.onward = onward


class LinkReplaced(Gone):
    heading = "This link was replaced"
    explanation = (
        "It no longer opens the log, and nothing sent through it counts. "
        "Ask your GM for the new link."
    )


class InvitationClosed(Gone):
    heading = "This invitation is no longer open"
    explanation = (
        f"An invitation works once, for {INVITATION_LASTS.days} days, unless it is withdrawn. "
        "If you joined with it, the campaign is among yours. If not, ask for a new one."
    )
    label = "Your campaigns"


class WelcomeClosed(Gone):
    heading = "This link is no longer open"
    explanation = "It could make the first account only. Later GMs join by invitation."
    label = "Sign in"


def signed_in_gm(request: HttpRequest) -> User:
    if not request.user.is_authenticated:
        raise SignedOut
    return request.user


def gm_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    campaign = get_object_or_404(Campaign, pk=campaign_id, gms=signed_in_gm(request).pk)
    measures.activate(campaign.measures)
    return campaign


def gm_object(request: HttpRequest, queryset: QuerySet[M], pk: int, *, via: str = "campaign") -> M:
    """One row of a campaign that this GM runs. `via` is the lookup path to that campaign."""
    gm = signed_in_gm(request)
    row = get_object_or_404(queryset.select_related(via), pk=pk, **{f"{via}__gms": gm.pk})
    measures.activate(attrgetter(via.replace("__", "."))(row).measures)
    return row


def player_link(token: str) -> PlayerLink:
    if not TOKEN.fullmatch(token):
        raise Http404
    link = get_object_or_404(PlayerLink.objects.select_related("campaign"), token=token)
    if link.replaced:
        raise LinkReplaced
    measures.activate(link.campaign.measures)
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
    invitation = queries.open_invitations().select_related("campaign").filter(token=token).first()
    if invitation is None:
        raise InvitationClosed(reverse("home"))
    return invitation
