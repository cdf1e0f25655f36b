import hashlib

from django.conf import settings
from django.db import models

from hazards.engine import limits


class ApiKey(models.Model):
    """Only its digest is kept. A key is long and random, so a quick hash is enough."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="api_keys")
    # It works only while they are a GM of the campaign.
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    for_gm = models.BooleanField()
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


def working_keys() -> models.QuerySet[ApiKey]:
    return ApiKey.objects.filter(campaign__gms=models.F("made_by"))
