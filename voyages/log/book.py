"""How any logbook is read. What a reader may see is left to `gm` and `players`."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet

from campaigns.calendars import Calendar
from hazards.engine.crew import mood
from hazards.engine.records import Event, Roll
from hazards.engine.route import compass, degrees
from hazards.engine.rules import stores
from hazards.engine.state import State
from voyages import models, stored
from voyages.log.types import (
    Condition,
    Fix,
    LogDay,
    Masthead,
    Mate,
    SeenWind,
    Totals,
    UnderWay,
    Writing,
    WritingKind,
)

SECRET_EVENTS = ("cause", "encounter")
DAYS_AT_A_TIME = 200
# Beyond any voyage, so that notes on days since undone are read too.
LAST_DAY = 1_000_000
_FIX = ("x", "y", "sailed", "remaining", "hull", "hands", "quality")


class Logbook(ABC):
    for_gm: bool
    hides_dcs = False
    hides_quality = False

    def __init__(self, voyage: models.Voyage) -> None:
        self._voyage = voyage

    @abstractmethod
    def _events(self, events: list[Event]) -> list[Event]: ...

    @abstractmethod
    def _rolls(self, rolls: list[Roll]) -> list[Roll]: ...

    @abstractmethod
    def _writings(self, writings: list[Writing]) -> list[Writing]: ...

    @abstractmethod
    def under_way(self, pending: models.PendingStep) -> UnderWay | None: ...

    @property
    def voyage_id(self) -> int:
        return self._voyage.pk

    @property
    def today(self) -> int:
        return self._voyage.day

    @cached_property
    def masthead(self) -> Masthead:
        voyage, head = self._voyage, self._voyage.last_step
        return Masthead(
            campaign=voyage.ship.campaign.name,
            ship=head.state.ship.name,
            rig=voyage.ship.rig,
            origin=voyage.origin,
            destination=voyage.destination,
            rules=head.pack.name,
            for_gm=self.for_gm,
        )

    @cached_property
    def condition(self) -> Condition:
        return self._condition(self._voyage.last_step.state)

    def date(self, day: int) -> str:
        start = self._voyage.start_date
        return self._calendar.date(start + day) if start is not None and self._calendar else ""

    @cached_property
    def _calendar(self) -> Calendar | None:
        return self._voyage.ship.campaign.world_calendar

    def days(self, first: int, last: int, only: Collection[int] | None = None) -> list[LogDay]:
        """Oldest first, in the same number of queries however many there are."""
        steps = self._steps(first, last)
        if only is not None:
            steps = steps.filter(day_log__day__in=only)
        days: dict[int, LogDay] = {}
        by_step = {}
        for pk, day, rolls, *fix in steps.values_list("pk", "day_log__day", "rolls", *_FIX):
            by_step[pk] = log_day = days.setdefault(day, LogDay(day))
            log_day.fix = self._fix(day, *fix)
            log_day.rolls += stored.ROLLS.load(rolls)
        events = models.Event.objects.filter(step__in=by_step).order_by("step__number", "order")
        for step_id, kind, figures in events.values_list("step_id", "kind", "figures"):
            by_step[step_id].events.append(Event(kind, figures))
        written, revealed = self._written(first, last, self.today)
        for day in written.keys() if only is None else ():
            days.setdefault(day, LogDay(day))
        read = [self._read(days[day], written.get(day, []), revealed) for day in sorted(days)]
        return [day for day in read if day.fix or day.writings]

    def all_days(self) -> Iterator[LogDay]:
        """A few at a time, so that years of log need little memory."""
        for first in range(0, self.today + 1, DAYS_AT_A_TIME):
            last = first + DAYS_AT_A_TIME - 1
            yield from self.days(first, last if last < self.today else LAST_DAY)

    def track(self, first: int = 0) -> list[Fix]:
        rows = self._steps(first, self.today).values_list("day_log__day", *_FIX)
        return list({row[0]: self._fix(*row) for row in rows}.values())

    def events_of(self, kinds: Collection[str], first: int = 0) -> list[tuple[int, Event]]:
        """The events of these kinds that this reader may see, each with its day, oldest first."""
        rows = self._event_rows(kinds).filter(step__day_log__day__gte=first)
        rows = rows.order_by("step__number", "order")
        return [
            (day, event)
            for day, kind, figures in rows.values_list("step__day_log__day", "kind", "figures")
            if kind not in SECRET_EVENTS
            for event in self._events([Event(kind, figures)])
        ]

    def totals(self) -> Totals:
        found = [event for _, event in self.events_of(("damage", "hands", "mutiny", "hazard"))]

        def lost(kind: str) -> int:
            falls = (e.figures["before"] - e.figures["after"] for e in found if e.kind == kind)
            return sum(max(0, fall) for fall in falls)

        return Totals(
            days=self.today,
            miles=self._voyage.last_step.sailed,
            damage=lost("damage"),
            hands_lost=lost("hands"),
            mutinies=sum(event.kind == "mutiny" for event in found),
            hazards=sum(event.kind == "hazard" for event in found),
        )

    def _steps(self, first: int, last: int) -> QuerySet[models.Step]:
        # Through the day log's index, which keeps day 3,650 as cheap as day 10.
        return models.Step.objects.filter(
            day_log__voyage=self._voyage, day_log__day__range=(first, last), undone=False
        ).order_by("day_log__day", "number")

    def _event_rows(self, kinds: Collection[str]) -> QuerySet[models.Event]:
        return models.Event.objects.filter(
            step__day_log__voyage=self._voyage, step__undone=False, kind__in=kinds
        )

    def _written(
        self, first: int, last: int, reached: int
    ) -> tuple[dict[int, list[Writing]], set[tuple[int, str]]]:
        """Everything written on those days, secret or not, and which events are revealed."""
        voyage, span = self._voyage, (first, last)
        written: dict[int, list[Writing]] = {}
        plans = voyage.plans.filter(applied_on__range=(first, min(last, reached))).exclude(note="")
        for plan in plans:
            writing = Writing("plan", plan.note, "", f"plan-{plan.pk}", plan.revealed)
            written.setdefault(plan.applied_on or 0, []).append(writing)
        notes = voyage.notes.filter(day__range=span).order_by("-kind", "pk")
        for pk, day, kind, text, author, revealed in notes.values_list(
            "pk", "day", "kind", "text", "author", "revealed"
        ):
            shown = revealed or kind != "gm"
            writing = Writing(cast(WritingKind, kind), text, author, f"note-{pk}", shown)
            written.setdefault(day, []).append(writing)
        return written, set(voyage.reveals.filter(day__range=span).values_list("day", "digest"))

    def _read(self, day: LogDay, written: list[Writing], revealed: set[tuple[int, str]]) -> LogDay:
        secrets = []
        for event in day.events:
            if event.kind in SECRET_EVENTS:
                name, text = event.figures["name"], event.figures["text"]
                digest = hashlib.sha256(f"{name}\n{text}".encode()).hexdigest()[:16]
                shown = (day.day, digest) in revealed
                secrets.append(
                    Writing(cast(WritingKind, event.kind), text, name, f"event-{digest}", shown)
                )
        return LogDay(
            day.day,
            self.date(day.day),
            day.fix,
            self._events([event for event in day.events if event.kind not in SECRET_EVENTS]),
            self._rolls(day.rolls),
            self._writings([*secrets, *written]),
        )

    def _so_far(self, pending: models.PendingStep) -> LogDay:
        """Writings of a day that has begun belong to it. Those of an earlier step stay put."""
        played, day = pending.played, pending.played.state.day
        written, revealed = self._written(day, day, day)
        own = written.get(day, []) if day > self.today else []
        return self._read(LogDay(day, events=played.events, rolls=played.rolls), own, revealed)

    def _fix(self, day: int, *figures: Any) -> Fix:
        x, y, sailed, remaining, hull, hands, quality = figures
        shown = None if self.hides_quality else quality
        return Fix(day, x, y, sailed, remaining, hull, hands, mood(quality), shown)

    def _condition(self, state: State) -> Condition:
        pack, crew, options = self._voyage.last_step.pack, state.crew, state.options
        posts = {post: rules.name for post, rules in pack.posts.items()}
        return Condition(
            day=state.day,
            date=self.date(state.day),
            status=state.status,
            ended=state.ended,
            options=options,
            ship=state.ship,
            route=state.route,
            hands=crew.hands,
            mood=mood(crew.quality),
            quality=None if self.hides_quality else crew.quality,
            boosts=None if self.hides_quality else len(crew.boosts),
            officers=[
                Mate(officer, [name for post, name in posts.items() if post in officer.posts])
                for officer in crew.officers
            ],
            vacant=[(post, name) for post, name in posts.items() if not crew.holder(post)],
            hazards=[
                (pack.hazards[each.kind].name, None if self.hides_dcs else each.dc)
                for each in state.hazards
            ],
            wind=self._wind(state),
            provisions=stores.provisions(pack, state) if options.stores else None,
            purse=state.hold.purse if options.wages else None,
            wages_owed=state.hold.wages_owed if options.wages else None,
        )

    def _wind(self, state: State) -> SeenWind | None:
        if (wind := state.wind) is None:
            return None
        # To the nearest point, as a rolled wind is, so that a chosen one does not stand out.
        blows_from = compass(wind.bearing)
        if self.hides_dcs and wind.stormy:
            return SeenWind(None, "Storm", blows_from, degrees(blows_from), wind.point)
        return SeenWind(wind.strength, wind.band, blows_from, degrees(blows_from), wind.point)
