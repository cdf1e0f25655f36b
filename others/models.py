"""What a meeting or a fight does to a ship is in the steps, so none of it is here."""

from django.db import models

from charts.models import Map, new_key
from hazards.engine import limits


class Vessel(models.Model):
    """Another ship, as the GM has put her on a chart."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="vessels")
    # What events and plans call her. Unlike the id, it survives an export.
    key = models.CharField(max_length=40, default=new_key)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # The other fields of an `OtherShip`, but for her timetable.
    particulars = models.JSONField()
    # A list of `Orders`, in order of their days.
    orders = models.JSONField()
    # The figures that the GM has given her since a fight, by that fight's digest.
    refits = models.JSONField(default=dict, blank=True)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["map", "key"], name="one_vessel_a_key")]

    def __str__(self) -> str:
        return self.name
