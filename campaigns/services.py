from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from campaigns.calendars import Calendar
from campaigns.models import Campaign, Invitation, PlayerLink


class Refusal(Exception):
    """A change that cannot be made. Its text is for the GM."""


@transaction.atomic
def create_campaign(*, gm: User, name: str) -> Campaign:
    campaign = Campaign.objects.create(name=name)
    campaign.gms.add(gm)
    PlayerLink.objects.create(campaign=campaign)
    return campaign


def tell_players(*, campaign_id: int) -> None:
    Campaign.objects.filter(pk=campaign_id).update(player_changes=F("player_changes") + 1)


@transaction.atomic
def rename_campaign(*, campaign: Campaign, name: str) -> None:
    if name != campaign.name:
        campaign.name = name
        campaign.save(update_fields=["name"])
        tell_players(campaign_id=campaign.pk)


@transaction.atomic
def set_calendar(*, campaign: Campaign, calendar: Calendar | None) -> None:
    if calendar != campaign.world_calendar:
        campaign.calendar = calendar.model_dump(mode="json") if calendar else None
        campaign.save(update_fields=["calendar"])
        tell_players(campaign_id=campaign.pk)


def new_personal_link(*, campaign: Campaign) -> PlayerLink:
    return PlayerLink.objects.create(campaign=campaign, personal=True)


@transaction.atomic
def replace_link(*, link: PlayerLink) -> PlayerLink:
    """Kill the link and return its successor. Replacing a shared link twice makes only one."""
    was_live = PlayerLink.objects.filter(pk=link.pk, replaced=False).update(replaced=True)
    link.replaced = True
    if was_live or link.personal:
        return PlayerLink.objects.create(campaign_id=link.campaign_id, personal=link.personal)
    return PlayerLink.objects.get(campaign_id=link.campaign_id, personal=False, replaced=False)


@transaction.atomic
def invite_gm(*, campaign: Campaign) -> Invitation:
    """A campaign has one open invitation, so a new one withdraws the last."""
    withdraw_invitation(campaign=campaign)
    return Invitation.objects.create(campaign=campaign)


def withdraw_invitation(*, campaign: Campaign) -> None:
    campaign.invitations.all().delete()


@transaction.atomic
def accept_invitation(*, invitation: Invitation, gm: User) -> None:
    """Make `gm` a GM of the campaign. An unsaved account is saved only if the link still holds."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refusal("Someone has just used this invitation. Ask for a new one.")
    if gm.pk is None:
        gm.save()
    invitation.campaign.gms.add(gm)


@transaction.atomic
def remove_gm(*, campaign: Campaign, gm: User) -> None:
    # Without the lock, two GMs who remove each other at once would leave none.
    Campaign.objects.select_for_update().get(pk=campaign.pk)
    if not campaign.gms.exclude(pk=gm.pk).exists():
        raise Refusal("A campaign needs a GM. Invite another before you leave.")
    campaign.gms.remove(gm)
    # They have seen the open invitation, and could come back by it.
    withdraw_invitation(campaign=campaign)
