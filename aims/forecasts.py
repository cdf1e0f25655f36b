"""The chance of being in time, from her last forecast."""

from dataclasses import dataclass

from aims.standing import AimLine
from hazards.engine.forecasts.deadlines import chance_in_time
from voyages.forecasts.question import QUESTION, TALLIES
from voyages.models import Job, Voyage


@dataclass(frozen=True)
class InTime:
    line: AimLine
    # For each case of the forecast, its title and the chance. None if her route misses the place.
    chances: list[tuple[str, float]] | None
    # Her day when it was asked, unless nothing has happened since.
    as_of: int | None


def in_time(voyage: Voyage, lines: list[AimLine]) -> list[InTime]:
    """For those that have a place and a last day."""
    races = [
        (line, place, last_day - voyage.start_day)
        for line in lines
        if (place := line.state.place) and (last_day := line.state.last_day) is not None
    ]
    done = voyage.jobs.filter(kind=Job.Kind.FORECAST, status=Job.Status.DONE)
    if not (races and (job := done.last())):
        return []
    question, tallies = QUESTION.load(job.details), TALLIES.validate_json(job.content)
    as_of = None if question.state.day == voyage.day else question.state.day
    found = []
    for line, place, last_day in races:
        chances = [
            (case.title, chance)
            for case, tally in zip(question.cases, tallies, strict=True)
            if (chance := chance_in_time(question.pack, case.state, tally, place, last_day))
            is not None
        ]
        found.append(InTime(line, chances or None, as_of))
    return found
