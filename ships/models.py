"""A ship as she stands now. Once she has sailed, these rows follow her latest voyage."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from campaigns.visibility import PlayersSee, Visible
from hazards.engine import limits
from hazards.engine.presets import PRESETS

KEY_LENGTH = 40


class Ship(Visible):
    class Fate(models.TextChoices):
        WRECKED = "wrecked"
        SEIZED = "seized"
        SOLD = "sold"

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="ships")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    preset = models.CharField(max_length=KEY_LENGTH, blank=True)
    armour = models.PositiveIntegerField()
    max_armour = models.PositiveIntegerField()
    seaworthiness = models.PositiveIntegerField()
    max_seaworthiness = models.PositiveIntegerField()
    usual_hands = models.PositiveIntegerField()
    berths = models.PositiveIntegerField(default=0)
    cargo_tons = models.FloatField(default=0)

    food = models.FloatField(default=0)
    water = models.FloatField(default=0)
    purse = models.FloatField(default=0)
    wages_owed = models.FloatField(default=0)
    passengers = models.PositiveIntegerField(default=0)
    # The fields of each `hazards.engine.cargo.Lot`.
    cargo = models.JSONField(default=list, blank=True)

    # Only ever rises. Forms carry it, so that a stale one cannot overwrite newer damage.
    revision = models.PositiveIntegerField(default=0)
    at_sea = models.BooleanField(default=False)
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    players_see = PlayersSee(
        "campaign",
        (
            "name",
            "preset",
            "armour",
            "max_armour",
            "seaworthiness",
            "max_seaworthiness",
            "usual_hands",
            "at_sea",
            "fate",
            "archived_at",
        ),
        where=Q(archived_at=None),
    )

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ship", args=[self.pk])

    @property
    def rig(self) -> str:
        """What kind of ship she is, in words."""
        return PRESETS[self.preset].name if self.preset in PRESETS else "Ship"


class Component(Visible):
    class Kind(models.TextChoices):
        HULL = "hull"
        HELM = "helm"
        SAILS = "sails"
        OARS = "oars"
        WEAPON = "weapon"
        OTHER = "other"

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="components")
    key = models.CharField(max_length=KEY_LENGTH)
    order = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind)
    max_hp = models.PositiveIntegerField()
    hp = models.PositiveIntegerField()
    threshold = models.PositiveIntegerField(default=0)
    ac = models.PositiveIntegerField(default=15)
    pace = models.FloatField(default=0)
    pace_loss = models.FloatField(default=0)
    loss_step = models.PositiveIntegerField(default=0)
    hands_needed = models.PositiveIntegerField(default=0)

    players_see = PlayersSee(
        "ship__campaign",
        ("order", "name", "kind", "max_hp", "hp", "threshold"),
        where=Q(ship__archived_at=None),
    )

    class Meta:
        ordering = ["order", "id"]
        constraints = [
            models.UniqueConstraint(fields=["ship", "key"], name="component_key_is_unique"),
            models.CheckConstraint(condition=Q(hp__lte=F("max_hp")), name="hp_within_maximum"),
        ]

    def __str__(self) -> str:
        return self.name


class Crew(Visible):
    ship = models.OneToOneField(Ship, models.CASCADE, related_name="crew")
    hands = models.PositiveIntegerField()
    # The base score. Boosts end with their voyage, so only the voyage keeps them.
    quality = models.SmallIntegerField()

    players_see = PlayersSee(
        "ship__campaign", ("hands", "quality"), where=Q(ship__archived_at=None)
    )

    def __str__(self) -> str:
        return f"The crew of {self.ship}"


class Officer(Visible):
    class State(models.TextChoices):
        FIT = "fit"
        HURT = "hurt"
        IN_IRONS = "in_irons", "In irons"
        AWAY = "away"
        DEAD = "dead"

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="officers")
    key = models.CharField(max_length=KEY_LENGTH)
    order = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    posts = models.JSONField(default=list, blank=True)
    bonus = models.SmallIntegerField()
    skills = models.JSONField(default=dict, blank=True)
    seamanship = models.PositiveIntegerField()
    is_player = models.BooleanField(default=False)
    title = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    note = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.FIT)
    back_in = models.PositiveIntegerField(default=0)
    # These two are in no step, so that changing them wakes no player and Undo leaves them alone.
    secret_note = models.TextField(blank=True)
    loyalty = models.SmallIntegerField(default=0)
    # Whoever leaves keeps their row, so that an undo brings back the same officer and link.
    aboard = models.BooleanField(default=True)
    # Undo counts down. At 0 they were never aboard, and the row is kept only for Redo.
    times_signed_on = models.PositiveIntegerField(default=1)
    link = models.OneToOneField(
        "campaigns.PlayerLink", models.SET_NULL, null=True, blank=True, related_name="officer"
    )
    # A person has one record, which goes with them from ship to ship. Each ship that they have left
    # keeps a row that points to it, since her log knows them by the key that they had aboard her.
    moved_to = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    players_see = PlayersSee(
        "ship__campaign",
        ("name", "posts", "bonus", "skills", "seamanship", "title", "note", "state", "aboard"),
        where=Q(ship__archived_at=None),
    )

    class Meta:
        ordering = ["order", "id"]
        constraints = [
            models.UniqueConstraint(fields=["ship", "key"], name="officer_key_is_unique"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def record(self) -> "Officer":
        return self.moved_to or self

    @property
    def person_id(self) -> int:
        """The same in every ship."""
        return self.moved_to_id or self.pk
