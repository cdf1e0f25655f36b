"""Secret notes, loyalty and the GM's overrides, in the GM's JSON export."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, with_config

from hazards.engine.crew import SECRET_NOTE_LENGTH
from hazards.engine.events.stored import AnyEvent
from hazards.engine.faults import Fault
from hazards.engine.limits import STRICT, Count, Id, Loyalty
from people.crossings import join_records
from ships.models import Officer
from ships.services.officers import keep_secrets
from voyages.log import overrides
from voyages.models import Override, Step
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export, Many


@dataclass
class SecretsCopy:
    ship: Count
    person: Id
    note: Annotated[str, Field(max_length=SECRET_NOTE_LENGTH, pattern=r"^[^\x00]*$")]
    loyalty: Loyalty


@dataclass
class OverrideCopy:
    voyage: Count
    day: Count
    kind: Literal["quarrel", "cause", "ringleader"]
    event: AnyEvent | None


@with_config(STRICT)
@dataclass
class PeopleCopy:
    secrets: Many[SecretsCopy]
    castings: Many[OverrideCopy]


def _write(rows: Rows) -> PeopleCopy | None:
    index = {ship.pk: at for at, ship in enumerate(rows.ships)}
    people = Officer.objects.filter(ship__in=rows.ships).exclude(secret_note="", loyalty=0)
    secrets = [SecretsCopy(index[it.ship_id], it.key, it.secret_note, it.loyalty) for it in people]
    secrets.sort(key=lambda each: (each.ship, each.person))
    overridden = overrides.by_voyage(Override.objects.filter(voyage__in=rows.voyages))
    changes = [
        OverrideCopy(at, day, kind, event)  # type: ignore[arg-type]
        for at, voyage in enumerate(rows.voyages)
        for day, chosen in sorted(overridden[voyage.pk].items())
        for kind, event in chosen.items()
    ]
    return PeopleCopy(secrets, changes) if secrets or changes else None


def _check(copy: PeopleCopy, export: Export) -> Iterator[Fault]:
    for at, each in enumerate(copy.secrets):
        if each.ship >= len(export.ships):
            yield Fault(("secrets", at, "ship"), f"the file has no ship {each.ship}")
    for at, it in enumerate(copy.castings):
        if it.voyage >= len(export.voyages):
            yield Fault(("castings", at, "voyage"), f"the file has no voyage {it.voyage}")
        if it.event and it.event.kind != it.kind:
            yield Fault(("castings", at, "event"), f"this should be of the kind “{it.kind}”")
    if len({(it.voyage, it.day, it.kind) for it in copy.castings}) < len(copy.castings):
        yield Fault(("castings",), "two are of the same kind, on the same day of a voyage")


def _restore(copy: PeopleCopy, rows: Rows) -> None:
    for each in copy.secrets:
        ship = rows.ships[each.ship]
        keep_secrets(ship=ship, key=each.person, secret_note=each.note, loyalty=each.loyalty)
    for it in copy.castings:
        figures = it.event.figures if it.event else None
        rows.voyages[it.voyage].overrides.create(day=it.day, kind=it.kind, figures=figures)


def join_crossings(rows: Rows, **signal: object) -> None:
    steps = Step.objects.filter(voyage__in=rows.voyages)
    join_records(steps, Officer.objects.filter(ship__in=rows.ships))


PART = Part(
    shape=TypeAdapter(PeopleCopy),
    write=_write,
    check=_check,
    restore=_restore,
    describe=lambda copy: "the GM’s secrets about the ship’s company",
)
