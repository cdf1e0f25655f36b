"""Lanes in the GM's JSON export. A port goes by its name, which is its alone on its map."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, with_config

from charts import limits
from charts.models import Lane, Place, new_key
from charts.queries import lanes_on, named
from common.refusals import Refusal
from common.words import counted
from hazards.engine.faults import Fault
from hazards.engine.limits import BENDS, STRICT, Count, Id, Name
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export, Many, Pixel


@with_config(STRICT)
@dataclass
class LaneCopy:
    map: Count
    start: Name
    end: Name
    knowledge: Literal["hidden", "rumoured", "known"]
    bends: Annotated[Many[tuple[Pixel, Pixel]], Field(max_length=BENDS)] | None
    key: Id = field(default_factory=new_key)


def _write(rows: Rows) -> list[LaneCopy]:
    return [
        LaneCopy(
            at,
            lane.start.name,
            lane.end.name,
            lane.knowledge,  # type: ignore[arg-type]
            lane.way[1:-1] if lane.way else None,
            lane.key,
        )
        for at, map in enumerate(rows.maps)
        for lane in lanes_on(map)
    ]


def _check(copies: list[LaneCopy], export: Export) -> Iterator[Fault]:
    for at, copy in enumerate(copies):
        if copy.map >= len(export.maps):
            yield Fault((at, "map"), f"the file has no map {copy.map}")
    if any(sum(it.map == at for it in copies) > limits.LANES for at in range(len(export.maps))):
        yield Fault((), f"a chart can have at most {limits.LANES} lanes")


def _restore(copies: list[LaneCopy], rows: Rows) -> None:
    """A voyage that joins a campaign adds no lanes to a map that has its own."""
    for at, map in enumerate(rows.maps):
        if not (own := [it for it in copies if it.map == at]) or lanes_on(map).exists():
            continue
        ports, lanes = list(map.places.filter(kind=Place.Kind.PORT)), {}
        for copy in own:
            start, end = named(ports, copy.start), named(ports, copy.end)
            if start and end and start != end:
                lane = Lane(
                    key=copy.key, start=start, end=end, bends=copy.bends, knowledge=copy.knowledge
                )
                lanes[frozenset((start, end))] = lane
            elif rows.whole_campaign:
                raise Refusal(f"The lane from {copy.start} to {copy.end} does not join two ports.")
        Lane.objects.bulk_create(lanes.values())


PART = Part(
    shape=TypeAdapter(
        Annotated[Many[LaneCopy], Field(max_length=limits.LANES * (limits.MAPS + 1))]
    ),
    write=_write,
    check=_check,
    restore=_restore,
    describe=lambda copies: counted(len(copies), "lane"),
)
