"""Other ships in the GM's export. What has befallen them is in the steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter, with_config

from charts import limits
from common.refusals import Refusal
from hazards.engine.cargo import Manifest
from hazards.engine.events.others import SailSighted
from hazards.engine.faults import Fault
from hazards.engine.limits import STRICT, Count, Gold, Hands, Hp, Id
from hazards.engine.others import MOST_OTHERS, OtherShip
from hazards.engine.ship import ComponentKind
from hazards.engine.stakes import FURTHEST_DAY
from others.models import Vessel
from others.orders import ORDERS, Orders, OrdersList
from others.services import begin_looking, particulars
from voyages.log.words import count
from voyages.models import EventRow
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export, Many


@with_config(STRICT)
@dataclass
class RefitCopy:
    hands: Hands
    purse: Gold
    damage: dict[ComponentKind, Hp]
    cargo: Manifest


_REFITS = TypeAdapter(dict[str, RefitCopy])


@with_config(STRICT)
@dataclass
class VesselCopy:
    map: Count
    ship: OtherShip
    # Their days count from the start of the file's first voyage, which an import may move.
    orders: OrdersList
    refits: dict[Id, RefitCopy]
    note: Annotated[str, StringConstraints(max_length=limits.NOTE_LENGTH, pattern=r"^[^\x00]*$")]


def _shifted(orders: list[Orders], days: int) -> list[Orders]:
    return [replace(it, day=max(-FURTHEST_DAY, min(FURTHEST_DAY, it.day + days))) for it in orders]


def _start(rows: Rows) -> int:
    return rows.voyages[0].start_day if rows.voyages else 0


def _write(rows: Rows) -> list[VesselCopy]:
    index = {map.pk: at for at, map in enumerate(rows.maps)}
    vessels = Vessel.objects.filter(map__in=index) if rows.campaign.has_other_ships else []
    return [
        VesselCopy(
            index[it.map_id],
            OtherShip.from_json({**it.particulars, "id": it.key, "name": it.name}),
            _shifted(ORDERS.validate_python(it.orders), -_start(rows)),
            _REFITS.validate_python(it.refits),
            it.note,
        )
        for it in vessels
    ]


def _check(copies: list[VesselCopy], export: Export) -> Iterator[Fault]:
    seen = set()
    for at, copy in enumerate(copies):
        if copy.map >= len(export.maps):
            yield Fault((at, "map"), f"the file has no map {copy.map}")
        if (copy.map, copy.ship.id) in seen:
            yield Fault((at, "ship", "id"), "another ship on that map has this id")
        seen.add((copy.map, copy.ship.id))


def _restore(copies: list[VesselCopy], rows: Rows) -> None:
    """A map that the campaign already had keeps its own copy of any ship."""
    for at, map in enumerate(rows.maps):
        keys = set(map.vessels.values_list("key", flat=True))
        new = [copy for copy in copies if copy.map == at and copy.ship.id not in keys]
        if len(keys) + len(new) > MOST_OTHERS:
            raise Refusal(f"A chart can have at most {MOST_OTHERS} other ships.")
        Vessel.objects.bulk_create(
            Vessel(
                map=map,
                key=copy.ship.id,
                name=copy.ship.name,
                particulars=particulars(copy.ship),
                orders=ORDERS.dump_python(
                    _shifted(copy.orders, _start(rows)), mode="json", exclude_none=True
                ),
                refits=_REFITS.dump_python(copy.refits, mode="json"),
                note=copy.note,
            )
            for copy in new
        )
    begin_looking(rows.campaign)


def note_any_sail(sender: object, rows: Rows, **more: Any) -> None:
    """A file with no part of ours may still have met a ship that the dice brought."""
    if EventRow.objects.filter(kind=SailSighted.kind, step__voyage__in=rows.voyages).exists():
        begin_looking(rows.campaign)


PART = Part(
    shape=TypeAdapter(
        Annotated[Many[VesselCopy], Field(max_length=MOST_OTHERS * (limits.MAPS + 1))]
    ),
    write=_write,
    check=_check,
    restore=_restore,
    describe=lambda copies: count(len(copies), "other ship"),
)
