from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from campaigns.calendars import Calendar, edition_of
from campaigns.models import Campaign, Invitation, PlayerLink
from campaigns.signals import calendar_replaced
from common.refusals import Refusal


@transaction.atomic
def create_campaign(*, gm: User, name: str) -> Campaign:
    campaign = Campaign.objects.create(name=name)
    campaign.gms.add(gm)
    PlayerLink.objects.create(campaign=campaign)
    return campaign


@transaction.atomic
def first_campaign(*, gm: User) -> Campaign:
    """The GM's campaign, made now if they have none. A double click makes only one."""
    User.objects.select_for_update(no_key=True).get(pk=gm.pk)
    campaign = Campaign.objects.filter(gms=gm, put_away=False).order_by("pk").first()
    return campaign or create_campaign(gm=gm, name="My campaign")


def put_campaign_away(*, campaign: Campaign, away: bool) -> None:
    campaign.put_away = away
    campaign.save(update_fields=["put_away"])


def tell_players(*, campaign_id: int) -> None:
    Campaign.objects.filter(pk=campaign_id).update(player_changes=F("player_changes") + 1)


@transaction.atomic
def rename_campaign(*, campaign: Campaign, name: str) -> None:
    if name != campaign.name:
        campaign.name = name
        campaign.save(update_fields=["name"])
        tell_players(campaign_id=campaign.pk)


@transaction.atomic
def set_calendar(
    *, campaign: Campaign, calendar: Calendar | None, replacing: str | None = None
) -> None:
    """`replacing` is the edition that the GM was looking at, if the change comes from a page."""
    stored = Campaign.objects.filter(pk=campaign.pk)
    old = stored.get().world_calendar
    if calendar == old:
        return
    # Play locks a voyage before its campaign, so this must too.
    if old:
        calendar_replaced.send(Campaign, campaign=campaign, old=old, new=calendar)
    present = stored.select_for_update(no_key=True).get().world_calendar
    if present != old or replacing not in (None, edition_of(old)):
        raise Refusal(
            "Not saved: the calendar was changed after you opened this page. "
            "Save again to replace that change, or open the Calendar tab to see it."
        )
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
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    if not campaign.gms.exclude(pk=gm.pk).exists():
        raise Refusal("A campaign needs a GM. Invite another before you leave.")
    campaign.gms.remove(gm)
    # They have seen the open invitation, and could come back by it.
    withdraw_invitation(campaign=campaign)
