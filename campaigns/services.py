"""Every write to a campaign, its GMs and its links."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from campaigns.calendars import Calendar, CalendarChange, edition_of
from campaigns.models import Campaign, Invitation, PlayerLink, new_token
from campaigns.seasons import latest_day
from campaigns.visibility import one_change
from common.refusals import Refusal
from common.seasons import SEASON_DAYS, SEASONS, Season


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


def rename_campaign(*, campaign: Campaign, name: str) -> None:
    if name != campaign.name:
        campaign.name = name
        campaign.save(update_fields=["name"])


def set_measures(*, campaign: Campaign, unit: str, coin: str, one_coin: str = "") -> None:
    campaign.unit, campaign.coin, campaign.one_coin = unit, coin, one_coin
    campaign.save(update_fields=["unit", "coin", "one_coin"])


def begin_season(*, campaign: Campaign, season: Season) -> None:
    """On the campaign's latest day. It counts only while the days have no dates."""
    campaign.spring_day = latest_day(campaign.pk) - SEASONS.index(season) * SEASON_DAYS
    campaign.save(update_fields=["spring_day"])


class WouldLose(Refusal):
    def __init__(self, losses: list[str]) -> None:
        super().__init__(" ".join(losses))
        self.losses = losses


@one_change()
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
    re-date a played day or lose the GM's own months raises WouldLose, and nothing is saved.
    """
    present = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    old = present.world_calendar
    if calendar == old:
        return
    if replacing not in (None, edition_of(old)):
        raise Refusal(
            "Not saved: the calendar was changed after you opened this page. "
            "Save again to replace that change, or open the Calendar tab to see it."
        )
    epoch, losses = present.epoch, list[str]()
    if old:
        epoch, losses = _rename_days(present, CalendarChange(old, calendar, names or {}))
    if losses and ask_first:
        raise WouldLose(losses)
    campaign.calendar = calendar.model_dump(mode="json") if calendar else None
    campaign.epoch = epoch
    campaign.save(update_fields=["calendar", "epoch"])


def _rename_days(campaign: Campaign, change: CalendarChange) -> tuple[int | None, list[str]]:
    """The new epoch, and a sentence for each thing that the change loses.

    No voyage moves on the clock. The latest departure keeps its date, and the rest count from it.
    """
    losses = ["The months that you entered are not kept."] if change.loses_own_months else []
    columns = (f"voyages__{name}" for name in ("start_day", "day", "origin", "destination"))
    dated = campaign.ships.filter(voyages__dated=True).values_list(*columns, "name")
    voyages = sorted(dated)
    if (epoch := campaign.epoch) is None or not voyages:
        return None, losses
    latest = voyages[-1][0]
    carried = change.carry(epoch + latest)
    new_epoch = None if carried is None else carried - latest
    for start, days, origin, destination, ship in voyages:
        for day in range(days + 1):
            now = None if new_epoch is None else new_epoch + start + day
            if loss := change.loss(epoch + start + day, now):
                which = f"the date of day {day}," if day else "the start date"
                losses.append(f"{ship}, {origin} to {destination}: {which} {loss}.")
                break
    return new_epoch, losses


@transaction.atomic
def create_first_gm(*, gm: User) -> None:
    if User.objects.exists():
        raise Refusal("The first account has just been made. Sign in with it.")
    gm.save()


def create_unattended_gm() -> None:
    """Make the first account from the settings, if they name one and there is none yet."""
    if settings.ADMIN_USER and settings.ADMIN_PASSWORD and not User.objects.exists():
        User.objects.create_user(settings.ADMIN_USER, password=settings.ADMIN_PASSWORD)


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
def end_link(*, link: PlayerLink) -> None:
    """For an officer's own link. Deleting its row frees the officer to be given another."""
    deleted, _ = PlayerLink.objects.filter(pk=link.pk, token=link.token).delete()
    if deleted:
        _keep_as_replaced(link)


@transaction.atomic
def replace_every_link(*, campaign: Campaign) -> None:
    """Each row takes a new token, so every officer who had a link still has one."""
    for link in campaign.links.filter(replaced=False).order_by("pk").select_for_update():
        PlayerLink.objects.filter(pk=link.pk).update(token=new_token())
        _keep_as_replaced(link)


def _keep_as_replaced(link: PlayerLink) -> None:
    PlayerLink.objects.create(
        campaign_id=link.campaign_id, token=link.token, personal=link.personal, replaced=True
    )
