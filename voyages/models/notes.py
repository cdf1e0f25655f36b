"""What people wrote or chose. It goes by the day's number, so no undo can lose it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.visibility import PlayersSee, Visible
from common.measures import in_units, worded
from hazards.engine import limits
from hazards.engine.commands import Day
from voyages import stored


class Note(Visible):
    class Kind(models.TextChoices):
        PUBLIC = "public"
        GM = "gm"
        # A player's, signed by their officer. It is plain text, where the others are Markdown.
        ENTRY = "entry"

    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="notes", db_index=False)
    day = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    author = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    author_key = models.CharField(max_length=40, blank=True)
    revealed = models.BooleanField(default=False)
    written_at = models.DateTimeField(default=timezone.now)

    players_see = PlayersSee(
        "voyage__ship__campaign",
        ("day", "kind", "text", "author", "revealed"),
        where=~Q(kind="gm") | Q(revealed=True),
    )

    class Meta:
        indexes = [models.Index(fields=["voyage", "day"], name="notes_by_day")]
        constraints = [
            models.UniqueConstraint(
                fields=["voyage", "day", "kind"],
                condition=~models.Q(kind="entry"),
                name="one_note_of_a_kind_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"A note on day {self.day}"


class Plan(Visible):
    """A hazard, a wind or a note that the GM has scheduled for a day, or for a point on the way."""

    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="plans")
    day = models.PositiveIntegerField(null=True, blank=True)
    mile = models.FloatField(null=True, blank=True)
    # A stored Day command, of which the hazard and the wind count.
    command = models.JSONField()
    format = models.PositiveSmallIntegerField(default=stored.present_format)
    note = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
    # The plan is spent only while the voyage stands at that day or beyond it.
    applied_on = models.PositiveIntegerField(null=True, blank=True)

    players_see = PlayersSee("voyage__ship__campaign", ("note", "revealed"), where=Q(revealed=True))

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Day {self.day}" if self.day else f"{worded('{Unit}')} {in_units(self.mile or 0)}"

    def is_spent(self, today: int) -> bool:
        return self.applied_on is not None and self.applied_on <= today

    def is_due(self, today: int) -> bool:
        """On the coming day, by its date."""
        return self.day is not None and self.day <= today + 1 and not self.is_spent(today)

    @property
    def orders(self) -> Day:
        orders = stored.COMMAND.load(self.command, self.format)
        assert isinstance(orders, Day)
        return orders


class Reveal(Visible):
    """A cause or an encounter that the players may see.

    It names the secret by its words, so a day that is sailed again to another one shows nothing.
    """

    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="reveals")
    day = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)

    players_see = PlayersSee("voyage__ship__campaign", ("day", "digest"))

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["voyage", "day", "digest"], name="revealed_once")
        ]

    def __str__(self) -> str:
        return f"A secret of day {self.day}"
