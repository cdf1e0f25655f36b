"""Standing jobs in the GM's export."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import NonNegativeInt, TypeAdapter

from hazards.engine.faults import Fault
from hazards.engine.standing_jobs import StandingJob
from people.models import ChosenJob
from voyages.log.words import count
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export


@dataclass(frozen=True)
class JobCopy:
    ship: NonNegativeInt
    job: StandingJob


def _write(rows: Rows) -> list[JobCopy]:
    index = {ship.pk: at for at, ship in enumerate(rows.ships)}
    jobs = ChosenJob.objects.filter(officer__ship__in=index, officer__aboard=True).order_by("pk")
    return [
        JobCopy(index[it.officer.ship_id], it.as_value()) for it in jobs.select_related("officer")
    ]


def _check(copies: list[JobCopy], export: Export) -> Iterator[Fault]:
    for at, copy in enumerate(copies):
        if copy.ship >= len(export.ships):
            yield Fault((at, "ship"), "the file has no such ship")


def _restore(copies: list[JobCopy], rows: Rows) -> None:
    for copy in copies:
        # One voyage's file has her crew as it was then, which may lack someone who joined later.
        if officer := rows.ships[copy.ship].officers.filter(key=copy.job.officer).first():
            chosen = {"kind": copy.job.kind, "post": copy.job.post or ""}
            ChosenJob.objects.update_or_create(officer=officer, defaults=chosen)


PART = Part(
    shape=TypeAdapter(list[JobCopy]),
    write=_write,
    check=_check,
    restore=_restore,
    describe=lambda copies: count(len(copies), "standing job"),
)
