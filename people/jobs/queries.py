"""Reads of jobs. None of it is secret."""

from hazards.engine.crew import Person
from hazards.engine.packs.schema import Pack
from hazards.engine.rules.standing_jobs import open_to
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import Options
from people.models import ChosenJob


def standing_jobs(voyage_id: int) -> dict[str, StandingJob]:
    """By officer."""
    rows = ChosenJob.objects.filter(officer__ship__voyages=voyage_id, officer__aboard=True)
    return {
        row.officer.key: row.as_value() for row in rows.select_related("officer").order_by("pk")
    }


def code(job: StandingJob | None) -> str:
    """As a form sends it."""
    return ":".join(filter(None, [job.kind, job.post])) if job else ""


def job_choices(pack: Pack, options: Options, officer: Person) -> list[tuple[str, str]]:
    def name(job: StandingJob) -> str:
        return f"Help the {pack.posts[job.post].name.lower()}" if job.post else job.kind.title()

    return [("", "None"), *((code(job), name(job)) for job in open_to(pack, options, officer))]
