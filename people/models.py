"""These are outside a voyage's steps, so Undo never takes one back in place of the GM's day."""

from typing import cast

from django.db import models

from campaigns.visibility import PlayersSee, Visible
from hazards.engine.standing_jobs import JobKind, StandingJob


class ChosenJob(Visible):
    officer = models.OneToOneField("ships.Officer", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    post = models.CharField(max_length=40, blank=True)

    players_see = PlayersSee("officer__ship__campaign", ("kind", "post"))

    def __str__(self) -> str:
        return self.kind

    def as_value(self) -> StandingJob:
        return StandingJob(self.officer.key, cast(JobKind, self.kind), self.post or None)
