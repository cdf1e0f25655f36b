"""The GM's orders to another ship, in pixels of her map and days of the campaign's clock."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import AfterValidator, Field, TypeAdapter, with_config

from charts.models import Map, new_key
from hazards.engine.land.passage import passage
from hazards.engine.limits import STRICT, Count, Id, Title
from hazards.engine.others import MOST_CORNERS, Position, Task
from hazards.engine.route import Spot
from hazards.engine.stakes import ClockDay

# A ship remembers only her latest.
MOST_ORDERS = 50


@with_config(STRICT)
@dataclass(frozen=True, slots=True, kw_only=True)
class Orders:
    key: Id = field(default_factory=new_key)
    # They hold from the dawn of this day.
    day: ClockDay
    task: Task
    # Where they put her. With none she starts from where her last orders left her.
    at: Position | None = None
    to: Position | None = None
    # Plotting is slow, so her whole way is kept, with the digest of the land that it goes round.
    way: Annotated[tuple[Position, ...], Field(max_length=MOST_CORNERS)] = ()
    land: Title = ""
    # How many plans had given her orders for the same dawn, which these then overrule.
    overrules: Count = 0

    def plotted(self, map: Map, start: Spot) -> "Orders":
        """Raises Refusal if there is no way by water."""
        end, digest = self.to or start, map.land_version_id or ""
        if self.way and (self.way[0], self.land) == (start, digest):
            return self
        bends: tuple[Spot, ...] = ()
        if (land := map.land) and land.rings:
            scale, size = map.miles_per_pixel or 1, (map.width, map.height)
            bends = passage(land, start, end, miles_per_pixel=scale, size=size)
        way = (start, *bends[: MOST_CORNERS - 2], end) if self.to else (start,)
        return replace(self, way=way, land=digest)


def _starts_somewhere(orders: list[Orders]) -> list[Orders]:
    if not (orders and orders[0].at):
        raise ValueError("her first orders must say where she is")
    return orders


OrdersList = Annotated[
    list[Orders], Field(max_length=MOST_ORDERS), AfterValidator(_starts_somewhere)
]
ORDERS: TypeAdapter[list[Orders]] = TypeAdapter(OrdersList)
