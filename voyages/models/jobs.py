"""Long work, as rows. The database knows what is left to do; Redis only wakes the workers."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

STALLED_AFTER = timedelta(seconds=15)


class Job(models.Model):
    class Kind(models.TextChoices):
        FORECAST = "forecast"
        PDF = "pdf"

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind)
    for_gm = models.BooleanField(default=True)
    # Stands for everything that the result depends on.
    fingerprint = models.TextField()
    # It may hold engine states, so a migration that changes their shape should delete jobs.
    details = models.JSONField(default=dict, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING, db_index=True)
    started_at = models.DateTimeField(default=timezone.now)
    # A sentence that anyone who waits for the job may read.
    fault = models.TextField(blank=True)
    result = models.BinaryField(null=True)

    class Meta:
        constraints = [
            # A finished job may stay until the one that replaces it has a result.
            models.UniqueConstraint(
                fields=["voyage", "kind", "for_gm"],
                condition=~models.Q(status="done"),
                name="one_unfinished_job_of_a_kind",
            ),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(kind="forecast", status="running"),
                name="one_forecast_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.status})"

    @property
    def running(self) -> bool:
        return self.status == Job.Status.RUNNING

    @property
    def done(self) -> bool:
        return self.status == Job.Status.DONE

    @property
    def failed(self) -> bool:
        return self.status == Job.Status.FAILED

    @property
    def content(self) -> bytes:
        return bytes(self.result or b"")

    @property
    def percent(self) -> int:
        if self.done:
            return 100
        counts = self.chunks.aggregate(
            all=models.Count("pk"), done=models.Count("pk", filter=models.Q(done=True))
        )
        return int(100 * counts["done"] // max(1, counts["all"]))

    @property
    def stalled(self) -> bool:
        """It should be running, but no worker has had it in hand for a while."""
        lately = timezone.now() - STALLED_AFTER
        if not self.running or self.started_at > lately:
            return False
        return not self.chunks.filter(held_until__gt=lately).exists()


class Chunk(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    attempts = models.PositiveSmallIntegerField(default=0)
    # After this its worker is taken for dead, and another may have it.
    held_until = models.DateTimeField(null=True, blank=True)
    done = models.BooleanField(default=False)
    result = models.BinaryField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["job", "number"], name="chunks_are_numbered")
        ]

    def __str__(self) -> str:
        return f"Chunk {self.number}"
