"""What has happened. It is written once, and reading it runs no rules."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property, lru_cache

from django.db import models
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from hazards.engine.commands import Command
from hazards.engine.events import Event
from hazards.engine.events.cargo import SharePaid
from hazards.engine.events.chase import ChaseEnded, OtherShipFared, Spoke
from hazards.engine.events.company import PrizeTaken
from hazards.engine.events.others import HadTheScent, OrdersOpened, SailSighted
from hazards.engine.events.places import Discovered
from hazards.engine.events.port import TalkHeard
from hazards.engine.events.stakes import AimAdvanced, AimChanged, CounterMoved, PlanFired
from hazards.engine.packs import read_pack, write_pack
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Inputs
from hazards.engine.play import Played
from hazards.engine.state import State
from voyages import stored

STAKE_KINDS = (AimChanged.kind, AimAdvanced.kind, CounterMoved.kind, PlanFired.kind)
OTHER_SHIP_KINDS = tuple(
    event.kind
    for event in (
        SailSighted,
        Spoke,
        ChaseEnded,
        OtherShipFared,
        PrizeTaken,
        OrdersOpened,
        HadTheScent,
    )
)


class RulesCopy(models.Model):
    """A pack as it stood when a voyage took it up. It never changes, so voyages can share it."""

    digest = models.CharField(max_length=64, primary_key=True)
    toml = models.TextField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, pack: Pack) -> "RulesCopy":
        toml = write_pack(pack)
        digest = hashlib.sha256(toml.encode()).hexdigest()
        return cls.objects.get_or_create(digest=digest, defaults={"toml": toml})[0]

    @staticmethod
    @lru_cache(maxsize=64)
    def pack(digest: str) -> Pack:
        return read_pack(RulesCopy.objects.get(digest=digest).toml)


class DayLog(models.Model):
    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="days", db_index=False)
    day = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["voyage", "day"], name="one_log_a_day")]

    def __str__(self) -> str:
        return f"Day {self.day}"


class Step(models.Model):
    """One command, with the state after it. Step 0 is the departure."""

    voyage = models.ForeignKey("Voyage", models.CASCADE, related_name="steps", db_index=False)
    day_log = models.ForeignKey(DayLog, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    # The number of the first step that the same click took. One Undo takes them all back.
    batch = models.PositiveIntegerField()
    # Kept for Redo until a new step is taken.
    undone = models.BooleanField(default=False)

    format = models.PositiveSmallIntegerField(default=stored.present_format)
    rules = models.ForeignKey(RulesCopy, models.PROTECT, related_name="+")
    command = models.JSONField()
    # What the table said, if the step paused.
    inputs = models.JSONField(null=True, blank=True)
    rolls = models.JSONField(default=list, blank=True)
    after = models.JSONField()
    # Bytes of JSON in this step and all before it.
    log_bytes = models.PositiveIntegerField(default=0)

    # Copied out of the state, so that the log and the chart need not read it.
    x = models.FloatField()
    y = models.FloatField()
    sailed = models.FloatField()
    remaining = models.FloatField()
    hull = models.PositiveIntegerField()
    quality = models.SmallIntegerField()
    hands = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["voyage", "number"], name="steps_are_numbered")
        ]

    def __str__(self) -> str:
        return f"Step {self.number}"

    @classmethod
    def build(cls, command: Command, inputs: Inputs | None, played: Played) -> "Step":
        """Unsaved, with no place in a voyage yet, and with only its own bytes as its log_bytes."""
        step = cls(
            command=stored.COMMAND.dump(command),
            inputs=stored.INPUTS.dump(inputs) if inputs else None,
            rolls=stored.ROLLS.dump(played.rolls),
        )
        step.hold_state(played.state)
        figures = [event.figures for event in played.events]
        step.log_bytes = len(
            json.dumps([step.command, step.inputs, step.rolls, step.after, figures])
        )
        return step

    def event_rows(self, logged: Iterable[Event]) -> list["EventRow"]:
        return [
            EventRow(step=self, order=order, kind=event.kind, figures=event.figures)
            for order, event in enumerate(logged)
        ]

    @cached_property
    def state(self) -> State:
        return stored.STATE.load(self.after, self.format)

    @cached_property
    def order(self) -> Command:
        return stored.COMMAND.load(self.command, self.format)

    @property
    def is_players_edit(self) -> bool:
        return self.command["do"] == "correct" and bool(self.command["by"])

    @property
    def pack(self) -> Pack:
        return RulesCopy.pack(self.rules_id)

    def hold_state(self, state: State) -> None:
        self.state, self.after = state, stored.STATE.dump(state)
        route, crew = state.route, state.crew
        self.x, self.y, self.sailed = route.x, route.y, route.sailed
        self.remaining, self.hull = route.remaining, state.ship.hull.hp
        self.quality, self.hands = crew.quality, crew.hands


class EventRow(models.Model):
    step = models.ForeignKey(Step, models.CASCADE, related_name="events")
    order = models.PositiveIntegerField()
    kind = models.CharField(max_length=30)
    figures = models.JSONField(default=dict, blank=True)

    class Meta:
        # Live pages look for these in a whole campaign. An index of every kind would draw the
        # database away from the day log's, by which it finds the recent events of other kinds.
        indexes = [
            models.Index(fields=["kind"], condition=Q(kind=kind), name=f"events_{kind}")
            for kind in (
                *STAKE_KINDS,
                *OTHER_SHIP_KINDS,
                Discovered.kind,
                SharePaid.kind,
                TalkHeard.kind,
            )
        ]

    def __str__(self) -> str:
        return self.kind

    @classmethod
    def standing(cls, kinds: tuple[str, ...]) -> "QuerySet[EventRow]":
        """Of kinds that each have an index. The ORM takes longer to build this than it runs."""
        one_kind = f"SELECT id FROM {cls._meta.db_table} WHERE kind = %s"
        ids = RawSQL(" UNION ALL ".join([one_kind] * len(kinds)), kinds)
        return cls.objects.filter(pk__in=ids, step__undone=False)
