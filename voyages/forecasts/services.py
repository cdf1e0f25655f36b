"""Starting a forecast, within the cap on simulated days."""

import math

from common.refusals import Refusal
from hazards.engine.forecasts.simulation import MOST_DAYS
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import outlook
from hazards.engine.state import State
from voyages.forecasts.cases import cases
from voyages.forecasts.question import QUESTION, ForecastQuestion, WhatIfs
from voyages.jobs import services as jobs
from voyages.land import land_ref
from voyages.models import Job, PendingStep, Voyage
from voyages.models.voyage import new_secret
from voyages.services.briefing import days_ahead

USUAL_RUNS = 2_000
LEAST_RUNS = 100
# Enough for the usual runs with every what-if, each sailed for as long as any run may be.
DAYS_IN_ALL = 25_000_000

MOST_CHUNKS = 500
# A chunk should take a fraction of a second, and must end well within its lease.
USUAL_CHUNK_DAYS = 10_000
MOST_CHUNK_DAYS = 200_000


class TooManyRuns(Refusal):
    pass


def start_forecast(
    *,
    voyage: Voyage,
    runs: int = USUAL_RUNS,
    what_ifs: WhatIfs | None = None,
    seed: str | None = None,
) -> Job:
    """Only reads the voyage, so it makes no page stale and tells the players nothing."""
    if reason := why_not(voyage):
        raise Refusal(reason)
    head, what_ifs = voyage.last_step, what_ifs or WhatIfs()
    compared = list(cases(head.pack, head.state, what_ifs))
    usual_days = max(_usual_days(head.pack, case.state) for case in compared)
    # A run that goes short of stores is played a second time.
    plays = len(compared) * (2 if head.state.options.stores else 1)
    # Each run gets an equal share of the cap, so the answer does not depend on the chunks.
    most_days = min(MOST_DAYS, DAYS_IN_ALL // (runs * plays))
    if most_days < (enough := min(MOST_DAYS, 2 * usual_days)):
        raise TooManyRuns(
            f"A forecast plays at most {DAYS_IN_ALL:,} days in all. For this voyage and these "
            f"what-ifs, ask for {DAYS_IN_ALL // (enough * plays):,} runs or fewer."
        )
    a_chunk = min(USUAL_CHUNK_DAYS // usual_days, MOST_CHUNK_DAYS // most_days) // plays
    ahead = days_ahead(voyage)
    question = ForecastQuestion(
        revision=voyage.revision,
        rules_id=head.rules_id,
        mid_day=PendingStep.objects.filter(voyage=voyage).exists(),
        seed=seed or new_secret(),
        runs=runs,
        runs_a_chunk=max(a_chunk, math.ceil(runs / MOST_CHUNKS)),
        most_days=most_days,
        what_ifs=what_ifs,
        cases=compared,
        on_heading=not head.state.route.has_destination,
        jobs=ahead.jobs,
        stints=ahead.stints,
        land=land_ref(voyage.frame()),
        almanac=voyage.almanac(most_days) if head.state.options.seasons else None,
    )
    return jobs.start(
        voyage=voyage,
        kind=Job.Kind.FORECAST,
        # Random, so that asking the same question again starts a new job.
        fingerprint=new_secret(),
        details=QUESTION.dump(question),
        chunks=math.ceil(runs / question.runs_a_chunk),
        keep_last_result=True,
    )


def why_not(voyage: Voyage) -> str:
    if voyage.ended:
        return "This voyage is over, so there is nothing left to forecast."
    if voyage.archived_at:
        return "This voyage is in the archive. Bring it back first."
    if voyage.last_step.state.awaits_word:
        return "She is waiting for your word on the bridge. Say how it ended, then ask again."
    return ""


def _usual_days(pack: Pack, state: State) -> int:
    run = outlook.usual_run(pack, state)
    return max(1, min(MOST_DAYS, math.ceil(state.route.remaining / run))) if run else MOST_DAYS
