"""How any logbook is read. What a reader may see is left to `gm` and `players`."""

import hashlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, TypeVar, cast

from django.db.models import QuerySet

from campaigns.calendars import Calendar
from charts.frames import Frame
from charts.models import Map
from common.words import signed
from hazards.engine.crew import Person, mood
from hazards.engine.events import Event, Secrecy, Secret, all_of
from hazards.engine.events.crew import HandsChanged, Mutinied
from hazards.engine.events.hazards import HazardArose
from hazards.engine.events.people import Suspects
from hazards.engine.events.ship import Damaged, FigureChanged
from hazards.engine.packs.schema import Pack
from hazards.engine.records import Roll
from hazards.engine.route import Spot, compass, degrees
from hazards.engine.rules import duties, stores, weather
from hazards.engine.state import Options, State, Wind
from voyages import models, stored
from voyages.log import overrides, rewrites, ties
from voyages.log.allowed import public_events
from voyages.log.lots import SecretLots
from voyages.log.meeting import seen_meeting
from voyages.log.places import Gazetteer, PlaceNames
from voyages.log.rows import FIX, LogRows, event_rows, standing_steps
from voyages.log.telling import Telling
from voyages.log.types import (
    Condition,
    Fix,
    LogDay,
    Masthead,
    Mate,
    OwnWords,
    SeenWind,
    Totals,
    UnderWay,
    Writing,
    WritingKind,
)
from voyages.models.table import POINTERS, QUESTION, Question

T = TypeVar("T")

DAYS_AT_A_TIME = 200
# Beyond any voyage, so that notes on days since undone are read too.
LAST_DAY = 1_000_000
TOTALLED = (Damaged, HandsChanged, Mutinied, HazardArose)


class Logbook(ABC):
    for_gm: bool
    hides_dcs = False
    hides_quality = False

    def __init__(self, voyage: models.Voyage) -> None:
        self._voyage = voyage
        self._answers: dict[object, object] = {}
        self.secret_lots = SecretLots(voyage.ship_id)

    @abstractmethod
    def _events(self, events: list[Event], pack: Pack) -> list[Event]: ...

    @abstractmethod
    def _state(self, state: State) -> State: ...

    @abstractmethod
    def _rolls(self, rolls: list[Roll]) -> list[Roll]: ...

    @abstractmethod
    def _writings(self, writings: list[Writing]) -> list[Writing]: ...

    @abstractmethod
    def under_way(self, pending: models.PendingStep) -> UnderWay | None: ...

    @cached_property
    def places(self) -> Gazetteer:
        """All of them, secret or not."""
        return Gazetteer(self._voyage.ship.campaign_id)

    @cached_property
    def place_names(self) -> PlaceNames:
        return self.places.names(for_gm=self.for_gm, map_id=self.placing.map_id)

    @property
    def voyage(self) -> models.Voyage:
        """For a panel's own queries. It holds secrets, so no players' template may have it."""
        return self._voyage

    def once(self, read: Callable[["Logbook"], T]) -> T:
        """For a feature's query that several of its panels depend on."""
        if read not in self._answers:
            self._answers[read] = read(self)
        return cast(T, self._answers[read])

    @property
    def voyage_id(self) -> int:
        return self._voyage.pk

    @property
    def today(self) -> int:
        return self._voyage.day

    @property
    def pack(self) -> Pack:
        return self._voyage.last_step.pack

    @property
    def in_company(self) -> bool:
        return self._voyage.last_step.state.company is not None

    @cached_property
    def placing(self) -> models.Placing:
        return self._voyage.read_placing()

    @property
    def frame(self) -> Frame | None:
        """Her place on her map, if this reader may see it."""
        shown = self.for_gm or self.placing.map.shown != Map.Shown.NONE
        return self.placing.frame if shown else None

    def open_day(self) -> int | None:
        """The day of a step that waits for dice, if this reader may know of it."""
        pending = self._voyage.read_pending()
        return pending.played.state.day if pending and self.under_way(pending) else None

    @cached_property
    def question(self) -> Question | None:
        """The one that is before the table, which is the same for every reader."""
        asked = QUESTION.validate_python(self._voyage.question)
        if asked is None or asked.last_day is None:
            return asked
        if self.today > asked.last_day:
            return None
        standing = models.Step.objects.filter(pk=asked.decided_in or 0, undone=False)
        if asked.decided_in and standing.exists():
            return None
        begun = models.PendingStep.objects.filter(voyage=self._voyage).exclude(shown="").first()
        return None if begun and begun.played.state.day > asked.last_day else asked

    @cached_property
    def pointers(self) -> list[tuple[str, Spot]]:
        """Who points where today."""
        pointers = POINTERS.validate_python(self._voyage.pointers).values()
        return sorted((it.name, it.spot) for it in pointers if it.spot and it.day == self.today)

    @cached_property
    def masthead(self) -> Masthead:
        voyage, head = self._voyage, self._voyage.last_step
        return Masthead(
            campaign=voyage.ship.campaign.name,
            ship=head.state.ship.name,
            rig=voyage.ship.rig,
            origin=self.place_names.name(voyage.origin),
            destination=self.place_names.name(voyage.destination),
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
        return self.days_in(LogRows([self.voyage_id], first, last, steps), only)

    def days_in(self, rows: LogRows, only: Collection[int] | None = None) -> list[LogDay]:
        days: dict[int, LogDay] = {}
        rules: dict[int, str] = defaultdict(lambda: self._voyage.last_step.rules_id)
        for pk, day, format, rolls, rules_id, *fix in rows.steps[self.voyage_id]:
            log_day = days.setdefault(day, LogDay(day))
            # The rules that it began under, so that adopting others does not reword it.
            rules.setdefault(day, rules_id)
            log_day.fix = self._fix(day, rules_id, *fix)
            log_day.rolls += stored.ROLLS.load(rolls, format)
            for kind, figures in rows.events[pk]:
                event = stored.event_from_row(kind, figures, format)
                log_day.events.append(self.secret_lots.mark(pk, event))
        written = self._written(rows, self.today)
        for day in written:
            days.setdefault(day, LogDay(day))
        for day, headline, story, fingerprint, tied in rows.rewrites[self.voyage_id]:
            found = days.setdefault(day, LogDay(day))
            if found.fix or self.for_gm:
                now = rewrites.fingerprint(found.events, models.RulesCopy.pack(rules[day]))
                found.rewrite = OwnWords(headline, story, now != fingerprint, tied)
        read = [
            self._read(days[day], written.get(day, []), rows, rules[day])
            for day in sorted(days)
            if only is None or day in only
        ]
        return [
            ties.follow_rewrite(day, self._voyage, self.place_names)
            for day in read
            if day.fix or day.writings or day.rewrite
        ]

    def all_days(self) -> Iterator[LogDay]:
        for first, last in a_few_at_a_time(self.today):
            yield from self.days(first, last)

    def track(self, first: int = 0) -> list[Fix]:
        rows = self._steps(first, self.today).values_list("day_log__day", *FIX)
        return list({row[0]: self._fix(*row) for row in rows}.values())

    def events_of(self, kinds: Collection[type[Event]], first: int = 0) -> list[tuple[int, Event]]:
        """The events of these kinds that this reader may see, each with its day, oldest first."""
        rows = self._event_rows([event.kind for event in kinds])
        rows = rows.filter(step__day_log__day__gte=first).order_by("step__number", "order")
        columns = ("step", "step__day_log__day", "step__rules", "kind", "figures", "step__format")
        log, found = LogRows([self.voyage_id], first, LAST_DAY), []
        for step_id, day, rules_id, *row in rows.values_list(*columns):
            event = self.secret_lots.mark(step_id, stored.event_from_row(*row))
            if not isinstance(event, Secret):
                seen = self.place_names.events(
                    self._events([event], models.RulesCopy.pack(rules_id))
                )
                found += [(day, each) for each in seen]
            elif self.for_gm or self._is_revealed(log, day, _digest(event)):
                found.append((day, event))
        return found

    def totals(self) -> Totals:
        return self.totals_of([event for _, event in self.events_of(TOTALLED)])

    def totals_of(self, found: list[Event]) -> Totals:
        def lost(kind: type[FigureChanged]) -> int:
            return sum(max(0, event.before - event.after) for event in all_of(kind, found))

        return Totals(
            days=self.today - self.condition.harbour_days,
            harbour_days=self.condition.harbour_days,
            miles=self._voyage.last_step.sailed,
            damage=lost(Damaged),
            hands_lost=lost(HandsChanged),
            mutinies=len(all_of(Mutinied, found)),
            hazards=len(all_of(HazardArose, found)),
        )

    def _steps(self, first: int, last: int) -> QuerySet[models.Step]:
        return standing_steps([self.voyage_id], first, last)

    def _event_rows(self, kinds: Collection[str]) -> QuerySet[models.EventRow]:
        return event_rows([self.voyage_id], kinds)

    def _is_revealed(self, rows: LogRows, day: int, digest: str) -> bool:
        return (self.voyage_id, day, digest) in rows.reveals

    def _written(self, rows: LogRows, reached: int) -> dict[int, list[Writing]]:
        """Everything written on those days, secret or not."""
        written: dict[int, list[Writing]] = {}
        for pk, day, text, revealed in rows.plans[self.voyage_id]:
            if day <= reached:
                writing = Writing("plan", text, "", f"plan-{pk}", revealed)
                written.setdefault(day, []).append(writing)
        for pk, day, kind, text, author, revealed in rows.notes[self.voyage_id]:
            writing = Writing(kind, text, author, f"note-{pk}", revealed or kind != "gm")
            written.setdefault(day, []).append(writing)
        return written

    def _read(self, day: LogDay, written: list[Writing], rows: LogRows, rules_id: str) -> LogDay:
        pack, secrets, told = models.RulesCopy.pack(rules_id), [], []
        changed = rows.overrides[self.voyage_id] if overrides.could_change(day.events) else {}
        for event in overrides.apply(day.events, changed.get(day.day, {}), pack):
            if isinstance(event, Secret):
                kind, digest = cast(WritingKind, event.kind), _digest(event)
                shown = self._is_revealed(rows, day.day, digest)
                secrets.append(Writing(kind, event.text, event.name, f"event-{digest}", shown))
                if not (shown and isinstance(event, Suspects)):
                    continue
            told.append(event)
        secrecy = Secrecy(pack, self._voyage.hide_dcs, self._voyage.hide_quality)
        aloud = self.place_names.events(public_events(told, secrecy))
        return LogDay(
            day.day,
            self.date(day.day),
            day.fix,
            self.place_names.events(self._events(told, pack)),
            self._rolls(day.rolls),
            self._writings([*secrets, *written]),
            Telling(day.day, rows.salts[self.voyage_id], aloud, pack, rules_id),
            day.rewrite,
            self.for_gm,
        )

    def _so_far(self, pending: models.PendingStep) -> LogDay:
        """Writings of a day that has begun belong to it. Those of an earlier step stay put."""
        played, day = pending.played, pending.played.state.day
        rows = LogRows([self.voyage_id], day, day)
        own = self._written(rows, day).get(day, []) if day > self.today else []
        so_far = LogDay(day, events=played.events, rolls=played.rolls)
        return self._read(so_far, own, rows, self._voyage.last_step.rules_id)

    def _fix(self, day: int, rules_id: str, *figures: Any) -> Fix:
        x, y, sailed, remaining, hull, hands, quality = figures
        shown = None if self.hides_quality else quality
        word = mood(quality, models.RulesCopy.pack(rules_id).mutiny.below_quality)
        return Fix(day, x, y, sailed, remaining, hull, hands, word, shown)

    def _condition(self, whole: State) -> Condition:
        state = self.place_names.state(self._state(whole))
        pack, crew, options = self.pack, state.crew, state.options
        posts = {post: rules.name for post, rules in pack.posts.items()}

        def rank(officer: Person) -> int:
            return next((at for at, post in enumerate(posts) if post in officer.posts), len(posts))

        return Condition(
            day=state.day,
            date=self.date(state.day),
            status=state.status,
            ended=state.ended,
            harbour_days=state.harbour_days,
            clime=state.clime if options.seasons else None,
            meeting=seen_meeting(pack, whole, state, for_gm=self.for_gm, hides_dcs=self.hides_dcs),
            options=options,
            ship=state.ship,
            route=state.route,
            anchorage=(state.anchorage and state.anchorage.place) or "",
            hands=crew.hands,
            mood=mood(crew.quality, pack.mutiny.below_quality),
            mutiny_line=pack.mutiny.below_quality,
            may_mutiny=pack.hazard_rules,
            quality=None if self.hides_quality else crew.quality,
            boosts=None if self.hides_quality else len(crew.boosts),
            officers=[
                Mate(
                    officer,
                    [name for post, name in posts.items() if post in officer.posts],
                    _figures_rolled(pack, options, officer),
                    officer.back_on(state.day),
                )
                for officer in sorted(crew.officers, key=rank)
            ],
            vacant=[(post, name) for post, name in posts.items() if not crew.holder(post)],
            hazards=[
                (pack.hazards[each.kind].name, None if self.hides_dcs else each.dc)
                for each in state.hazards
            ],
            wind=self.seen_wind(state.wind),
            provisions=stores.provisions(pack, state) if options.stores else None,
            purse=state.hold.purse if options.keeps_purse else None,
            cargo=state.hold.cargo if options.cargo else None,
            cargo_room=state.room.cargo_tons if options.cargo and state.room else None,
            wages_owed=state.hold.wages_owed if options.wages else None,
        )

    def dawn_wind(self) -> SeenWind | None:
        """As the dice have it, so that it tells of no plan."""
        voyage = self._voyage
        state = voyage.last_step.state
        if state.ended or state.awaits_word or not (self.for_gm or voyage.show_dawn_wind):
            return None
        if state.is_consort:  # Her wind is in the flagship's dice.
            return None
        dice = voyage.dice(voyage.day + 1)
        return self.seen_wind(weather.at_dawn(self.pack, voyage.at_dawn(state), dice))

    def seen_wind(self, wind: Wind | None) -> SeenWind | None:
        if wind is None:
            return None
        # To the nearest point, as a rolled wind is, so that a chosen one does not stand out.
        blows_from = compass(wind.bearing)
        if self.hides_dcs and wind.stormy:
            return SeenWind(None, "Storm", blows_from, degrees(blows_from), wind.point)
        return SeenWind(wind.strength, wind.band, blows_from, degrees(blows_from), wind.point)


def a_few_at_a_time(today: int) -> Iterator[tuple[int, int]]:
    """The first and last days of each part of a log, so that years of it need little memory."""
    for first in range(0, today + 1, DAYS_AT_A_TIME):
        last = first + DAYS_AT_A_TIME - 1
        yield first, last if last < today else LAST_DAY


def _figures_rolled(pack: Pack, options: Options, officer: Person) -> str:
    skill, bonuses = duties.seamanship(options, officer), duties.bonuses(pack, options, officer)
    span = " to ".join(map(signed, sorted({*bonuses[:1], *bonuses[-1:]})))
    return ", ".join(filter(None, ["" if skill is None else f"{skill}%", span]))


def _digest(secret: Secret) -> str:
    """Stored with each reveal, so it must never change."""
    return hashlib.sha256(f"{secret.name}\n{secret.text}".encode()).hexdigest()[:16]
