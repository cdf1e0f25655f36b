"""The GM's terms. How each stands is read from the steps that stand, so Undo needs no help."""

from django.db import models

from charts.models import new_key
from hazards.engine.commands import Day
from hazards.engine.limits import NAME_LENGTH
from voyages import stored


class Stake(models.Model):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    # What events call it. Unlike the id, it survives an export.
    key = models.CharField(max_length=40, default=new_key)

    class Meta:
        abstract = True
        ordering = ["id"]


class Aim(Stake):
    title = models.CharField(max_length=NAME_LENGTH)
    secret = models.BooleanField(default=False)
    # Made to be opened later. Any other is gone for as long as its opening is undone.
    reserved = models.BooleanField(default=False)

    place = models.ForeignKey("charts.Place", models.SET_NULL, null=True, related_name="+")
    # For a waypoint that is on no chart, or a place that has been deleted.
    place_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    goods = models.CharField(max_length=NAME_LENGTH, blank=True)
    tons = models.FloatField(default=0)
    # Somebody who has yet to come aboard has only a name.
    officer = models.ForeignKey("ships.Officer", models.SET_NULL, null=True, related_name="+")
    person_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    quarry_key = models.CharField(max_length=40, blank=True)
    quarry_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # On the campaign's clock.
    last_day = models.BigIntegerField(null=True, blank=True)
    # For one that is opened later, in place of a last day.
    days_allowed = models.PositiveIntegerField(null=True, blank=True)
    reward = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.title

    @property
    def destination(self) -> str:
        return self.place.name if self.place else self.place_name

    @property
    def person(self) -> str:
        return self.officer.name if self.officer else self.person_name


class Counter(Stake):
    name = models.CharField(max_length=NAME_LENGTH)
    secret = models.BooleanField(default=False)
    # Its value before any move.
    start = models.IntegerField(default=0)
    top = models.PositiveSmallIntegerField()
    # It rises every so many days, counted from that day of the campaign's clock.
    every = models.PositiveIntegerField(null=True, blank=True)
    since = models.BigIntegerField(default=0)
    with_prizes = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class CampaignPlan(Stake):
    """Unlike a voyage's own plan, it outlasts her, unless it waits for a mile of her way."""

    # It waits for one of these.
    day = models.BigIntegerField(null=True, blank=True)
    voyage = models.ForeignKey("voyages.Voyage", models.CASCADE, null=True, related_name="+")
    mile = models.FloatField(null=True, blank=True)
    place = models.ForeignKey("charts.Place", models.SET_NULL, null=True, related_name="+")
    place_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    counter = models.ForeignKey(Counter, models.CASCADE, null=True, related_name="+")
    value = models.PositiveSmallIntegerField(default=0)
    falling = models.BooleanField(default=False)
    aim = models.ForeignKey(Aim, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=10, default="done")

    note = models.TextField(blank=True)
    # A stored Day command, of which the hazard, the wind and the encounter count.
    command = models.JSONField(null=True, blank=True)
    format = models.PositiveSmallIntegerField(default=stored.present_format)
    moves = models.ForeignKey(Counter, models.CASCADE, null=True, related_name="+")
    by = models.SmallIntegerField(default=0)
    opens = models.ForeignKey(Aim, models.CASCADE, null=True, related_name="+")
    # Another ship, what she is to do, and for "sail", where to.
    ship_key = models.CharField(max_length=40, blank=True)
    ship_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    ship_orders = models.CharField(max_length=10, blank=True)
    ship_goal = models.ForeignKey("charts.Place", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Plan {self.key}"

    @property
    def orders(self) -> Day:
        orders = stored.COMMAND.load(self.command, self.format) if self.command else Day()
        assert isinstance(orders, Day)
        return orders
