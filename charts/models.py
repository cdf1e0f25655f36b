"""A campaign's maps and places. A point on a map is in pixels, from its top left corner."""

import secrets
from functools import lru_cache

from django.db import models
from django.db.models import Q

from campaigns.visibility import PlayersSee, Visible
from hazards.engine import limits
from hazards.engine.almanac import WATERS
from hazards.engine.land.shape import Land
from hazards.engine.route import Spot

BLANK = Q(image="", land_version=None)


def map_path(map: "Map", filename: str) -> str:
    return f"maps/{secrets.token_hex(16)}.jpg"


def new_key() -> str:
    return secrets.token_hex(8)


class LandVersion(models.Model):
    """Each is kept once and never changed, so that a stored step can name the one that it met."""

    digest = models.CharField(max_length=32, primary_key=True)
    rings = models.JSONField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, land: Land) -> "LandVersion":
        return cls.objects.get_or_create(digest=land.digest, defaults={"rings": land.rings})[0]

    @staticmethod
    @lru_cache(maxsize=8)
    def land(digest: str) -> Land:
        return Land(LandVersion.objects.get(digest=digest).rings)


class Map(Visible):
    class Shown(models.TextChoices):
        WHOLE = "whole", "The whole map"
        EXPLORED = "explored", "Only where their ships have been"
        NONE = "none", "Nothing of it, and none of its places"

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="maps")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Always a JPEG of our own making, in a file that is never changed. A drawn sea has none.
    image = models.FileField(upload_to=map_path)
    digest = models.CharField(max_length=16)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    miles_per_pixel = models.FloatField(null=True, blank=True)
    land_version = models.ForeignKey(LandVersion, models.PROTECT, null=True, related_name="maps")
    shown = models.CharField(max_length=10, choices=Shown, default=Shown.NONE)
    # Decides the climate of each season, for a voyage that has seasons.
    waters = models.CharField(
        max_length=10, choices=[(each, each.capitalize()) for each in WATERS], default="temperate"
    )
    # Counts the new pictures and coasts that differed in what players could see.
    edition = models.PositiveIntegerField(default=0)

    # Not its digest: a new picture may differ only where players cannot see.
    players_see = PlayersSee("campaign", ("shown", "edition", "waters"), where=~Q(shown=Shown.NONE))

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def miles_across(self) -> float:
        return self.width * (self.miles_per_pixel or 0)

    @property
    def is_blank(self) -> bool:
        return not (self.image or self.land_version_id)

    @property
    def land(self) -> Land | None:
        return LandVersion.land(self.land_version_id) if self.land_version_id else None

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height


class Place(models.Model):
    class Kind(models.TextChoices):
        PORT = "port"
        ANCHORAGE = "anchorage"
        DANGER = "danger"
        SIGHT = "sight"

    class Knowledge(models.TextChoices):
        HIDDEN = "hidden"
        RUMOURED = "rumoured"
        KNOWN = "known"

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="places")
    # What a discovery calls it. Unlike the id, it survives an export.
    key = models.CharField(max_length=40, default=new_key)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Those that logs have for it. No other place on its map may take one, so a name is never
    # in doubt.
    former_names = models.JSONField(default=list, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    # What the GM has told the players. A discovery makes it known whatever this says.
    knowledge = models.CharField(max_length=10, choices=Knowledge)
    # A place outlives its map, with its notes, and can be put on another.
    map = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="places")
    x = models.FloatField(default=0)
    y = models.FloatField(default=0)
    # In miles. None leaves it to the voyage's rules.
    range = models.FloatField(null=True, blank=True)
    note = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    # What players read of it while it is only rumoured.
    hearsay = models.TextField(blank=True)
    # The x, y and radius of the circle that a rumour puts it in. It is kept while the place is
    # hidden again, since two circles would narrow it down.
    ring = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def spot(self) -> Spot:
        return self.x, self.y

    @property
    def names(self) -> list[str]:
        return [*self.former_names, self.name]


class Lane(models.Model):
    """The way that traffic takes between two ports of one map."""

    # What talk of it calls it.
    key = models.CharField(max_length=40, default=new_key)
    start = models.ForeignKey(Place, models.CASCADE, related_name="lanes_out")
    end = models.ForeignKey(Place, models.CASCADE, related_name="lanes_in")
    # Its way round land. None while there is no way by water, and so no traffic.
    bends = models.JSONField(null=True, blank=True)
    knowledge = models.CharField(max_length=10, choices=Place.Knowledge)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["start", "end"], name="one_lane_to_a_pair")]

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"

    @property
    def way(self) -> list[Spot]:
        if self.bends is None:
            return []
        return [self.start.spot, *((x, y) for x, y in self.bends), self.end.spot]
