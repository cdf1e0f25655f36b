"""A forecast as a job: playing one share of its runs, and adding the shares up."""

from datetime import timedelta

from charts.models import LandVersion
from hazards.engine.forecasts.simulation import forecast
from hazards.engine.land.coast import Coast
from voyages.forecasts.question import QUESTION, TALLIES
from voyages.jobs.kinds import Work
from voyages.models import Job


def play(job: Job, number: int) -> bytes:
    question = QUESTION.load(job.details)
    first = number * question.runs_a_chunk
    runs = min(question.runs_a_chunk, question.runs - first)
    pack, seed, most_days = question.pack, question.seed, question.most_days
    coast = Coast.named(question.land, LandVersion.land)
    return TALLIES.dump_json(
        [
            forecast(
                pack,
                case.state,
                runs,
                seed,
                first=first,
                most_days=most_days,
                jobs=question.jobs,
                coast=coast,
                almanac=question.almanac,
                stints=question.stints,
            )
            for case in question.cases
        ]
    )


def gather(results: list[bytes]) -> bytes:
    totals, *others = map(TALLIES.validate_json, results)
    for tallies in others:
        for total, tally in zip(totals, tallies, strict=True):
            total.add(tally)
    return TALLIES.dump_json(totals)


WORK = Work(play, gather, lease=timedelta(seconds=20))
