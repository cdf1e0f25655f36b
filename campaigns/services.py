from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from campaigns.calendars import Calendar, CalendarChange, edition_of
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


class WouldLose(Refusal):
    def __init__(self, losses: list[str]) -> None:
        super().__init__(" ".join(losses))
        self.losses = losses


@transaction.atomic
def set_calendar(
    *,
    campaign: Campaign,
    calendar: Calendar | None,
    replacing: str | None = None,
    names: Mapping[str, str] | None = None,
    ask_first: bool = False,
) -> None:
    """`replacing` is the edition that the GM was looking at, if the change comes from a page.

    `names` gives renamed months' new names by their old. With `ask_first`, a change that would
    lose a date or the GM's own months raises WouldLose, and nothing is saved.
    """
    stored = Campaign.objects.filter(pk=campaign.pk)
    old = stored.get().world_calendar
    if calendar == old:
        return
    # Play locks a voyage before its campaign. Keep that order here, to avoid deadlock.
    losses = _carry_dates(campaign, CalendarChange(old, calendar, names or {})) if old else []
    present = stored.select_for_update(no_key=True).get().world_calendar
    if present != old or replacing not in (None, edition_of(old)):
        raise Refusal(
            "Not saved: the calendar was changed after you opened this page. "
            "Save again to replace that change, or open the Calendar tab to see it."
        )
    if losses and ask_first:
        raise WouldLose(losses)
    campaign.calendar = calendar.model_dump(mode="json") if calendar else None
    campaign.save(update_fields=["calendar"])


def _carry_dates(campaign: Campaign, change: CalendarChange) -> list[str]:
    """Returns a sentence for each thing that the change loses."""
    replies = calendar_replaced.send(
        Campaign, campaign=campaign, old=change.old, new=change.new, names=change.names
    )
    months = ["The months that you entered are not kept."] if change.loses_own_months else []
    return months + [loss for _, losses in replies for loss in losses or ()]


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
