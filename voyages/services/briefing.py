"""What other apps tell the engine. It goes into the command, so that a stored step stands alone."""

from collections.abc import Callable

from hazards.engine.commands import Command, Day
from hazards.engine.standing_jobs import StandingJob
from voyages.models import Voyage
from voyages.services.encounters import with_those_met

Briefing = Callable[[Voyage, Command], Command]

BRIEFINGS: list[Briefing] = [with_those_met]


def register(briefing: Briefing) -> None:
    BRIEFINGS.append(briefing)


def brief(voyage: Voyage, command: Command) -> Command:
    for briefing in BRIEFINGS:
        command = briefing(voyage, command)
    return command


def briefed_day(voyage: Voyage, day: Day) -> Day:
    briefed = brief(voyage, day)
    assert isinstance(briefed, Day)
    return briefed


def standing_jobs(voyage: Voyage) -> tuple[StandingJob, ...]:
    """As her next day will be told of them."""
    # Most bridges can spare the queries of the other briefings.
    if not any(officer.is_player for officer in voyage.last_step.state.crew.officers):
        return ()
    return briefed_day(voyage, Day()).jobs
