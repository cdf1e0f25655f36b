"""What a forecast was asked, as its job stores it."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from hazards.engine.almanac import Almanac
from hazards.engine.forecasts.tally import Tally
from hazards.engine.land.reference import LandRef
from hazards.engine.others import Stint
from hazards.engine.packs.schema import Pack
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import State
from voyages.models import Step
from voyages.stored import Stored

EVERY_POST = "*"


@dataclass(frozen=True, kw_only=True)
class WhatIfs:
    # A vacant post, or EVERY_POST.
    fill: str = ""
    captain: bool = False
    bonus: int = 2
    seamanship: int = 20
    climate: str = ""
    repairs: bool = False
    stores: bool = False
    reef: bool = False
    coast: bool = False
    # With no destination, how far along her heading the forecast looks.
    miles: float = 500


@dataclass(frozen=True)
class Case:
    title: str
    note: str
    state: State


@dataclass(frozen=True, kw_only=True)
class ForecastQuestion:
    """Holds its own copy of every state, so that play can go on while the forecast runs."""

    revision: int
    rules_id: str
    # A day was waiting for dice. The runs start from before it.
    mid_day: bool
    seed: str
    runs: int
    runs_a_chunk: int
    most_days: int
    what_ifs: WhatIfs
    # The first is the voyage with no what-if.
    cases: list[Case]
    # She had only a heading, so the runs end at a point along it.
    on_heading: bool = False
    jobs: tuple[StandingJob, ...] = ()
    land: LandRef | None = None
    almanac: Almanac | None = None
    stints: tuple[Stint, ...] = ()

    @property
    def pack(self) -> Pack:
        return Step(rules_id=self.rules_id).pack

    @property
    def state(self) -> State:
        return self.cases[0].state


QUESTION = Stored[ForecastQuestion](ForecastQuestion)
# The answer: a tally for each case.
TALLIES = TypeAdapter(list[Tally])
