import secrets
from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.calendars import Calendar
from campaigns.visibility import PlayersSee, Visible
from common.measures import COIN, UNITS, Measures

NAME_LENGTH = 80
COIN_LENGTH = 24
INVITATION_LASTS = timedelta(days=7)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(Visible):
    name = models.CharField(max_length=NAME_LENGTH)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns")
    calendar = models.JSONField(null=True, blank=True)
    # The calendar's ordinal for day 0 of the campaign's clock. Null until a voyage is given a date.
    epoch = models.BigIntegerField(null=True, blank=True)
    # A day of the clock on which a spring begins. It counts while the days have no dates.
    spring_day = models.BigIntegerField(default=0)
    unit = models.CharField(max_length=16, default="miles")
    coin = models.CharField(max_length=COIN_LENGTH, default=COIN)
    one_coin = models.CharField(max_length=COIN_LENGTH, blank=True, default="")
    # What players' pages poll. Only a change that they can see raises it.
    player_changes = models.PositiveBigIntegerField(default=0)
    # It has had an aim, a counter or a plan of its own. Until then no step need look for any.
    has_stakes = models.BooleanField(default=False)
    # Likewise of other ships, whether the GM put one on a chart or the dice brought her.
    has_other_ships = models.BooleanField(default=False)
    # Off the home page's shelf, and otherwise untouched.
    put_away = models.BooleanField(default=False)
    # When an import began to write it, until that is done. Meanwhile it has no GM.
    staged_at = models.DateTimeField(null=True, blank=True)

    players_see = PlayersSee(
        "pk",
        ("name", "calendar", "epoch", "spring_day", "unit", "coin", "one_coin"),
        where=Q(links__personal=False, links__replaced=False),
    )

    def __str__(self) -> str:
        return self.name

    @property
    def world_calendar(self) -> Calendar | None:
        return Calendar.model_validate(self.calendar) if self.calendar else None

    @property
    def measures(self) -> Measures:
        return Measures(UNITS[self.unit], self.coin, self.one_coin)

    @cached_property
    def shared_link(self) -> "PlayerLink":
        return self.links.get(personal=False, replaced=False)


class PlayerLink(models.Model):
    """The link that the whole table shares, or one officer's own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    personal = models.BooleanField(default=False)
    # A replaced link is kept so that whoever still holds it can be told why it is dead.
    replaced = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(personal=False, replaced=False),
                name="one_shared_link",
            )
        ]

    def __str__(self) -> str:
        return f"A players' link to {self.campaign}"

    def get_absolute_url(self) -> str:
        return f"/p/{self.token}/"


class Invitation(models.Model):
    """Makes one person a GM of the campaign, and is deleted when it does."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"An invitation to {self.campaign}"

    @property
    def expires(self) -> datetime:
        return self.made + INVITATION_LASTS
