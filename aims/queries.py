"""How a campaign's aims, counters and plans stand."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast, get_args

from aims.models import Aim, CampaignPlan, Counter
from campaigns.models import Campaign
from charts.frames import Frame
from charts.models import Place
from hazards.engine.events import Event
from hazards.engine.places import Landmark, PlaceKind
from hazards.engine.rules import stakes as rules
from hazards.engine.stakes import (
    AimOutcome,
    AimState,
    AimStatus,
    CounterState,
    PlanState,
    Stakes,
    Uncharted,
)
from voyages import stored
from voyages.company import company_of
from voyages.models import EventRow, Voyage
from voyages.models.history import STAKE_KINDS


@dataclass(frozen=True, slots=True)
class SeenAim:
    """Players get no place, person or quarry: the title says what the GM wants told."""

    id: int
    title: str
    status: AimStatus
    secret: bool
    goods: str
    tons: float
    # On the campaign's clock.
    last_day: int | None
    reward: float
    place: str = ""
    person: str = ""
    quarry: str = ""


@dataclass(frozen=True, slots=True)
class SeenCounter:
    id: int
    name: str
    value: int
    top: int
    secret: bool


@dataclass(frozen=True, slots=True)
class SeenStakes:
    aims: list[SeenAim]
    counters: list[SeenCounter]


class Board:
    """A campaign's rows, and how they stand. Places are in miles from the start of `voyage`."""

    def __init__(self, campaign_id: int, voyage: Voyage | None = None) -> None:
        self._campaign_id, self._voyage = campaign_id, voyage

    @classmethod
    def of(cls, voyage: Voyage) -> "Board":
        return cls(voyage.ship.campaign_id, voyage)

    @cached_property
    def aims(self) -> list[Aim]:
        aims = Aim.objects.filter(campaign=self._campaign_id)
        return list(aims.select_related("place", "officer"))

    @cached_property
    def counters(self) -> list[Counter]:
        return list(Counter.objects.filter(campaign=self._campaign_id))

    @cached_property
    def plans(self) -> list[CampaignPlan]:
        """Without those that wait for a mile of another voyage."""
        plans = CampaignPlan.objects.filter(campaign=self._campaign_id).select_related("place")
        return [it for it in plans if it.voyage_id in (None, self._voyage and self._voyage.pk)]

    @cached_property
    def stakes(self) -> Stakes:
        """With no plans, which most readers can do without."""
        stakes = Stakes(
            {aim.key: self._aim(aim) for aim in self.aims},
            {counter.key: self._counter(counter) for counter in self.counters},
        )
        rules.take_in(stakes, self._events)
        return stakes

    @cached_property
    def plan_states(self) -> dict[str, PlanState]:
        plans = {plan.key: self._plan(plan) for plan in self.plans}
        rules.take_in(Stakes(plans=plans), self._events if plans else ())
        return plans

    @cached_property
    def plans_for_tomorrow(self) -> list[CampaignPlan]:
        """Those whose hazard, wind or encounter her next day at sea is to have."""
        assert self._voyage
        setting = CampaignPlan.objects.filter(campaign=self._campaign_id, command__isnull=False)
        if not setting.exists():
            return []
        day, states = self._voyage.clock_day + 1, self.plan_states
        return [it for it in self.plans if rules.waits_for_a_day(states[it.key], day)]

    def status(self, aim: Aim) -> AimStatus:
        return self.stakes.aims[aim.key].status

    def aims_that_are(self, *statuses: AimStatus) -> list[Aim]:
        """Without any whose opening has been undone."""
        return [
            aim
            for aim in self.aims
            if (status := self.status(aim)) in statuses and (aim.reserved or status != "unopened")
        ]

    @property
    def needs_holds(self) -> bool:
        """Whether it matters what her consorts have aboard."""
        return any(
            it.status == "open" and (it.goods or it.person) for it in self.stakes.aims.values()
        )

    def value(self, counter: Counter) -> int:
        return rules.shown_value(self.stakes.counters[counter.key])

    def seen(self, *, for_gm: bool) -> SeenStakes:
        opened = self.aims_that_are("open", "done", "failed")
        known = [aim for aim in opened if not aim.secret]
        aims = self.aims_that_are(*get_args(AimStatus)) if for_gm else known
        return SeenStakes(
            [self._seen_aim(aim, for_gm=for_gm) for aim in aims], self.seen_counters(for_gm=for_gm)
        )

    def seen_counters(self, *, for_gm: bool) -> list[SeenCounter]:
        return [
            SeenCounter(it.pk, it.name, self.value(it), it.top, it.secret)
            for it in self.counters
            if for_gm or not it.secret
        ]

    def _seen_aim(self, aim: Aim, *, for_gm: bool) -> SeenAim:
        state = self.stakes.aims[aim.key]
        seen = SeenAim(
            aim.pk,
            aim.title,
            state.status,
            aim.secret,
            aim.goods,
            aim.tons,
            state.last_day,
            aim.reward,
        )
        if not for_gm:
            return seen
        return replace(seen, place=aim.destination, person=aim.person, quarry=aim.quarry_name)

    def _plan(self, plan: CampaignPlan) -> PlanState:
        return PlanState(
            key=plan.key,
            day=plan.day,
            mile=plan.mile,
            place=self._landmark(plan.place, plan.place_name),
            counter=self._counter_keys.get(plan.counter_id, ""),
            value=plan.value,
            falling=plan.falling,
            aim=self._aim_keys.get(plan.aim_id, ""),
            outcome=cast(AimOutcome, plan.outcome),
            note=plan.note,
            moves=self._counter_keys.get(plan.moves_id, ""),
            by=plan.by,
            opens=self._aim_keys.get(plan.opens_id, ""),
            sets_a_day=plan.command is not None,
        )

    @cached_property
    def _aim_keys(self) -> dict[int | None, str]:
        return {aim.pk: aim.key for aim in self.aims}

    @cached_property
    def _counter_keys(self) -> dict[int | None, str]:
        return {counter.pk: counter.key for counter in self.counters}

    @cached_property
    def _events(self) -> list[Event]:
        own = EventRow.standing(STAKE_KINDS).filter(step__voyage__ship__campaign=self._campaign_id)
        rows = own.values_list("kind", "figures", "step__format")
        return [stored.event_from_row(*row) for row in rows]

    @cached_property
    def _frame(self) -> Frame | None:
        return self._voyage.frame() if self._voyage else None

    def _landmark(self, place: Place | None, name: str) -> Landmark | Uncharted | None:
        if place is None:
            return Uncharted(name) if name else None
        if self._frame is None or place.map_id != self._frame.map.pk:
            return Uncharted()
        spot = self._frame.miles(*place.spot)
        return Landmark(place.key, place.name, cast(PlaceKind, place.kind), *spot, place.range)

    def _aim(self, aim: Aim) -> AimState:
        return AimState(
            key=aim.key,
            title=aim.title,
            secret=aim.secret,
            place=self._landmark(aim.place, aim.place_name),
            goods=aim.goods,
            tons=aim.tons,
            person=aim.person,
            quarry=aim.quarry_key,
            last_day=aim.last_day,
            days_allowed=aim.days_allowed,
            reward=aim.reward,
        )

    def _counter(self, counter: Counter) -> CounterState:
        return CounterState(
            key=counter.key,
            name=counter.name,
            top=counter.top,
            value=counter.start,
            secret=counter.secret,
            every=counter.every,
            since=counter.since,
            with_prizes=counter.with_prizes,
            moved_on=counter.since,
        )


def at_stake(campaign: Campaign, *, for_gm: bool) -> SeenStakes:
    """The campaign's aims and counters, oldest first, as that reader may see them."""
    return Board(campaign.pk).seen(for_gm=for_gm) if campaign.has_stakes else SeenStakes([], [])


def consorts(voyage: Voyage) -> list[Voyage]:
    """The other ships of her company, whichever of them she is."""
    company = company_of(voyage)
    return [each for each in company.ships if each != voyage] if company else []
