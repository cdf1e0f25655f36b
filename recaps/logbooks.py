"""The players' logbook, opened at one chapter. Recaps read a voyage through nothing else."""

from collections.abc import Collection
from copy import copy
from functools import cached_property

from django.db.models import Max, Min, QuerySet

from recaps.models import Chapter
from voyages.log.players import PlayersLogbook
from voyages.log.types import Fix, LogDay
from voyages.models import EventRow, Step, Voyage
from voyages.queries import pending_step


class Excerpt(PlayersLogbook):
    """The steps numbered `first` to `last`, read as if she had sailed no further."""

    def __init__(self, voyage: Voyage, first: int, last: int) -> None:
        self._is_latest = last == voyage.last_step.number
        self.ship_id = voyage.ship_id
        self._numbers = (first, last)
        self._before = voyage.steps.get(number=first - 1) if first else None
        then = copy(voyage)
        then.head = voyage.steps.get(number=last)
        then.day, then.destination = then.head.state.day, then.head.state.route.destination
        super().__init__(then)

    @property
    def start(self) -> Fix | None:
        """Where the previous chapter left her, if she had set out."""
        if (step := self._before) is None:
            return None
        figures = step.x, step.y, step.sailed, step.remaining, step.hull, step.hands, step.quality
        return self._fix(step.state.day, step.rules_id, *figures)

    @property
    def miles(self) -> float:
        return max(0, self.condition.route.sailed - (self._before.sailed if self._before else 0))

    @property
    def days_passed(self) -> int:
        return self.today - (self._before.state.day if self._before else 0)

    @property
    def step_ids(self) -> list[int]:
        return list(self._steps(0, self.today).values_list("pk", flat=True))

    @cached_property
    def companies(self) -> list[tuple[int, str, bool]]:
        """For each step in company: its day, the company's key, and whether she led it."""
        steps = self._steps(0, self.today).filter(after__company__has_key="key").order_by("number")
        rows = steps.values_list("day_log__day", "after__company")
        return [(day, company["key"], company["is_flagship"]) for day, company in rows]

    def left_off(self) -> str:
        """The check that the table has still to finish, if they know of one."""
        pending = pending_step(self._voyage) if self._is_latest else None
        under_way = self.under_way(pending) if pending else None
        if under_way is None:
            return ""
        what = f"{under_way.call.name}, on day" if under_way.call else "Day"
        return f"{what} {under_way.so_far.day}, with the dice still to roll."

    def track(self, first: int = 0) -> list[Fix]:
        return [*filter(None, [self.start]), *super().track(first)]

    def sailed_days(self) -> list[LogDay]:
        """What was written on a day that began in the previous chapter is left to that one."""
        days = [day for day in self.all_days() if day.fix]
        if days and (start := self.start) and start.day == days[0].day:
            days[0].writings, days[0].rewrite = [], None
        return days

    def _steps(self, first: int, last: int) -> QuerySet[Step]:
        return super()._steps(first, last).filter(number__range=self._numbers)

    def _event_rows(self, kinds: Collection[str]) -> QuerySet[EventRow]:
        return super()._event_rows(kinds).filter(step__number__range=self._numbers)


def excerpts(chapter: Chapter) -> list[Excerpt]:
    """What still stands of the chapter, in the voyages that players can open, oldest first."""
    voyages = Voyage.objects.filter(
        steps__spans__chapter=chapter, steps__undone=False, archived_at=None, ship__archived_at=None
    ).annotate(first=Min("steps__number"), last=Max("steps__number"))
    return [
        Excerpt(voyage, voyage.first, voyage.last)
        for voyage in voyages.select_related("ship__campaign", "head").order_by("pk")
    ]
