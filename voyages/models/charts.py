"""The GM's own maps. A point on one is in pixels, from its top left corner."""

import secrets

from django.db import models
from django.db.models import Q

from campaigns.visibility import PlayersSee, Visible
from hazards.engine import limits

_FIGURES = ("map_id", "x", "y", "miles_per_pixel", "shown_to_players")


def map_path(map: "Map", filename: str) -> str:
    return f"maps/{secrets.token_hex(16)}.jpg"


class Map(Visible):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="maps")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Always a JPEG of our own making, in a file that is never changed.
    # A blank chart has none.
    image = models.FileField(upload_to=map_path)
    digest = models.CharField(max_length=16)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    miles_per_pixel = models.FloatField(null=True, blank=True)

    # Not its digest: a new picture may differ only where players cannot see.
    players_see = PlayersSee(
        "campaign", ("width", "height"), where=Q(placings__shown_to_players=True)
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def miles_across(self) -> float:
        return self.width * (self.miles_per_pixel or 0)

    @property
    def is_blank(self) -> bool:
        return not self.image

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height


class Port(models.Model):
    """A port may be marked on several maps, with a row for each, or on none."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="ports")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    map = models.ForeignKey(Map, models.CASCADE, null=True, blank=True, related_name="ports")
    x = models.FloatField(null=True, blank=True)
    y = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def spot(self) -> tuple[float, float]:
        return self.x or 0, self.y or 0


class Placing(Visible):
    """Where on a map a voyage began."""

    voyage = models.OneToOneField("Voyage", models.CASCADE, related_name="placing")
    map = models.ForeignKey(Map, models.CASCADE, related_name="placings")
    x = models.FloatField()
    y = models.FloatField()
    # The map's scale when she was placed, so that a new scale moves no old track.
    miles_per_pixel = models.FloatField()
    shown_to_players = models.BooleanField(default=False)

    players_see = PlayersSee(
        "voyage__ship__campaign",
        ("map", "x", "y", "miles_per_pixel", "shown_to_players"),
        where=Q(shown_to_players=True),
    )

    def __str__(self) -> str:
        return f"{self.voyage} on {self.map}"

    @property
    def figures(self) -> tuple[float, ...]:
        return tuple(getattr(self, name) for name in _FIGURES)

    def pixels(self, east: float, north: float) -> tuple[float, float]:
        return self.x + east / self.miles_per_pixel, self.y - north / self.miles_per_pixel

    def miles(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.x) * self.miles_per_pixel, (self.y - y) * self.miles_per_pixel


class PlacingChange(models.Model):
    """A step that changed her placing. It holds the one on the far side of that step.

    Undo and Redo exchange it with the one that she has. With no map, it stands for no placing.
    """

    step = models.OneToOneField("Step", models.CASCADE, related_name="+")
    map = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+")
    x = models.FloatField()
    y = models.FloatField()
    miles_per_pixel = models.FloatField()
    shown_to_players = models.BooleanField()

    def __str__(self) -> str:
        return f"The placing across step {self.step_id}"

    @property
    def other(self) -> Placing | None:
        if self.map_id is None:
            return None
        return Placing(**{name: getattr(self, name) for name in _FIGURES})

    def hold(self, placing: Placing | None) -> None:
        placing = placing or Placing(x=0, y=0, miles_per_pixel=1)
        for name in _FIGURES:
            setattr(self, name, getattr(placing, name))
