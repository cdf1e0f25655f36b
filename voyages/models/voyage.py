import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, cast

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.calendars import Month
from campaigns.seasons import seasons_on
from campaigns.visibility import PlayersSee, Visible
from charts.frames import Frame
from hazards.engine import limits
from hazards.engine.almanac import Almanac, Waters
from hazards.engine.dice import SeededDice
from hazards.engine.route import Spot
from hazards.engine.state import State
from voyages.models.charts import Placing
from voyages.models.pending import PendingStep

if TYPE_CHECKING:
    from voyages.models.history import Step


def new_secret() -> str:
    return secrets.token_hex(16)


class Voyage(Visible):
    class Pause(models.TextChoices):
        NEVER = "never", "Never: the app rolls everything"
        PLAYERS = "players", "Whenever a player’s character rolls"
        CHECKS = "checks", "At group checks"
        OFFICERS = "officers", "At every officer’s roll"
        ALL = "all", "At every roll"

    LAST_PLAYED_FIRST = ("-last_played", "ended", "-pk")

    ship = models.ForeignKey("ships.Ship", models.CASCADE, related_name="voyages")
    seed = models.CharField(max_length=64, default=new_secret)
    # For each day, how often the GM has asked for new dice.
    fresh_dice = models.JSONField(default=dict, blank=True)
    # The pack that her rules were last copied from, as a form offers it.
    rules_choice = models.CharField(max_length=40)

    pause = models.CharField(max_length=10, choices=Pause, default=Pause.CHECKS)
    hide_dcs = models.BooleanField(default=False)
    hide_quality = models.BooleanField(default=False)
    show_dawn_wind = models.BooleanField(default=False)
    # Her day 0, on the campaign's clock.
    start_day = models.BigIntegerField(default=0)
    # False where the GM left her date blank, although the campaign's days have dates.
    dated = models.BooleanField(default=True)
    # How many of her days were played with no date before format 3. Markets keep their old count.
    days_off_clock = models.PositiveIntegerField(default=0)
    archived_at = models.DateTimeField(null=True, blank=True)

    # The last step that stands, and what lists of voyages need to know of it.
    head = models.ForeignKey("Step", models.SET_NULL, null=True, related_name="+")
    origin = models.CharField(max_length=limits.NAME_LENGTH)
    destination = models.CharField(max_length=limits.NAME_LENGTH)
    day = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, default="at_sea")
    ended = models.BooleanField(default=False)

    # Only ever rises, on undo too. Every order is conditional on it.
    revision = models.PositiveIntegerField(default=0)
    # Changes with anything on the bridge. It is unguessable, so a poll needs no other proof.
    etag = models.CharField(max_length=64, default=new_secret)
    # The ship's revision when this voyage last wrote to her. At any other, her rows may differ.
    ship_revision = models.PositiveIntegerField(default=0)
    # Waiting steps as they stood before Undo changed or dropped them, the next to redo last.
    undone_pauses = models.JSONField(default=list, blank=True)
    # The players' counter as it stood when they last saw this voyage played.
    last_played = models.PositiveBigIntegerField(default=0)
    # See `voyages.models.table`.
    question = models.JSONField(null=True, blank=True)
    pointers = models.JSONField(default=dict, blank=True)

    players_see = PlayersSee(
        "ship__campaign",
        # They see her head too, but only `lock` can tell whether a step was secret.
        (
            *("hide_dcs", "hide_quality", "show_dawn_wind", "start_day", "dated", "archived_at"),
            *("question", "pointers"),
        ),
        where=Q(archived_at=None, ship__archived_at=None),
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["ship"], condition=models.Q(ended=False), name="one_voyage_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.origin} to {self.destination}"

    def get_absolute_url(self) -> str:
        return reverse("bridge", args=[self.pk])

    @property
    def last_step(self) -> "Step":
        # The column is null only inside the transaction that sets her out.
        assert self.head is not None
        return self.head

    @property
    def spot(self) -> Spot:
        """Where she is, in miles from her start."""
        return self.last_step.x, self.last_step.y

    @property
    def clock_day(self) -> int:
        """Her present day, on the campaign's clock."""
        return self.start_day + self.day

    @property
    def start_date(self) -> int | None:
        """Her day 0, as an ordinal of the campaign's calendar."""
        epoch = self.ship.campaign.epoch
        return epoch + self.start_day if self.dated and epoch is not None else None

    def date(self, day: int) -> str:
        """That of one of her own days, or "" if it has none."""
        start, calendar = self.start_date, self.ship.campaign.world_calendar
        return calendar.date(start + day) if start is not None and calendar else ""

    def month(self, day: int) -> Month | None:
        start, calendar = self.start_date, self.ship.campaign.world_calendar
        if start is None or calendar is None:
            return None
        return calendar.months[calendar.parts(start + day).month - 1]

    def almanac(self, days: int) -> Almanac:
        """From today, for so many more."""
        clock = range(self.clock_day, self.clock_day + days + 1)
        waters = cast(Waters, self.frame().map.waters)
        return Almanac.of(waters, self.day, seasons_on(self.ship.campaign, clock))

    def at_dawn(self, state: State) -> State:
        """In the season of the coming day, whose wind it decides."""
        if not state.options.seasons:
            return state
        return replace(state, clime=self.almanac(1).on(self.day + 1))

    def frame(self) -> Frame:
        return self.read_placing().frame

    def read_placing(self) -> Placing:
        """It costs a query only if she was read without it. See `access.IN_FULL`."""
        if Voyage.placing.is_cached(self):
            return self.placing
        return Placing.objects.select_related("map").get(voyage=self)

    def read_pending(self) -> PendingStep | None:
        if Voyage.pending.is_cached(self):
            return getattr(self, "pending", None)
        return PendingStep.objects.filter(voyage=self).first()

    def forget(self, relation: Literal["placing", "pending"]) -> None:
        """That row has changed, so it must be read again."""
        self._state.fields_cache.pop(relation, None)

    def reuse_reads_of(self, twin: "Voyage") -> None:
        """Her placing, and that no step is waiting, hold for as long as her etag does."""
        read, own = twin._state.fields_cache, self._state.fields_cache
        for name in ("placing", "pending"):
            own.pop(name, None)
            # A waiting step is changed in place, so each instance needs its own.
            if twin.etag == self.etag and name in read and not (name == "pending" and read[name]):
                own[name] = read[name]

    def dice(self, day: int) -> SeededDice:
        return SeededDice(f"{self.seed}/{self.fresh_dice.get(str(day), 0)}")
