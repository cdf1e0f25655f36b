from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.calendars import Calendar, CalendarChange, edition_of
from campaigns.models import Campaign, PlayerLink
from campaigns.signals import calendar_replaced
from campaigns.visibility import one_change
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


def rename_campaign(*, campaign: Campaign, name: str) -> None:
    if name != campaign.name:
        campaign.name = name
        campaign.save(update_fields=["name"])


def set_measures(*, campaign: Campaign, unit: str, coin: str, one_coin: str = "") -> None:
    campaign.unit, campaign.coin, campaign.one_coin = unit, coin, one_coin
    campaign.save(update_fields=["unit", "coin", "one_coin"])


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
