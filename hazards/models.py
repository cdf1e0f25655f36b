from functools import lru_cache

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from hazards.engine.limits import NAME_LENGTH
from hazards.engine.packs import read_pack
from hazards.engine.packs.schema import Pack

# A pack never changes, so every row and request with the same text can share one.
_parsed = lru_cache(maxsize=32)(read_pack)


class HouseRules(models.Model):
    """A campaign's own pack. Voyages take a copy, so a change here disturbs none of them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_rules")
    name = models.CharField(max_length=NAME_LENGTH)
    toml = models.TextField()
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("house-pack", args=[self.campaign_id, self.pk])

    @property
    def pack(self) -> Pack:
        return _parsed(self.toml)

    @property
    def choice(self) -> str:
        """Its value among `queries.rule_choices`."""
        return f"house-{self.pk}"
