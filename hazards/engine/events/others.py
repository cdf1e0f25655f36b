"""Other ships that she meets."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from hazards.engine.events.base import Event, GmOnly, Number, Public, PublicEvent, Words
from hazards.engine.others import A_STRANGER, OtherShip, Response, Task
from hazards.engine.route import Compass


def _a_ship(kept: dict[str, Any]) -> dict[str, Any]:
    OtherShip.from_json(kept)
    return kept


KeptShip = Annotated[dict[str, Any], AfterValidator(_a_ship)]


class SailSighted(PublicEvent, kind="sail_sighted"):
    """The players know what it tells of her for as long as this event stands."""

    other: GmOnly[Words]
    # As she was that day, so that one that the dice drew needs no other record.
    ship: GmOnly[KeptShip]
    # Both are blank unless the players know who she is.
    name: Public[Words]
    flag: Public[Words] = ""
    # What else the GM told them of her.
    told: Public[Words] = ""
    x: Public[Number]
    y: Public[Number]
    bearing: Public[Compass]
    response: Public[Response]
    # She stood on without the GM's being asked.
    in_passing: Public[bool] = False

    def headline(self) -> str:
        return f"Met {self.name}" if self.name else "A sail"

    def reason_to_stop(self) -> str:
        return "" if self.in_passing else f"she sighted {self.name or A_STRANGER}"


class OrdersOpened(Event, kind="orders_opened"):
    """A plan gives another ship her orders, from the next dawn and for as long as this stands."""

    other: GmOnly[Words]
    name: GmOnly[Words]
    task: GmOnly[Task]
    # A pixel of her map. With none she lies where she is, or makes for where the party now is.
    to: GmOnly[Annotated[list[Number], Field(min_length=2, max_length=2)]] = None


class HadTheScent(Event, kind="had_the_scent"):
    """Where a hunter's day ended, which is where any other voyage finds her."""

    other: GmOnly[Words]
    name: GmOnly[Words]
    orders: GmOnly[Words]
    x: GmOnly[Number]
    y: GmOnly[Number]
    off: GmOnly[Number]

    def is_routine(self, *, in_port: bool) -> bool:
        return True


class LandHidHer(Event, kind="land_hid_her"):
    """From a hunter who would otherwise have had the scent."""

    name: GmOnly[Words]

    def is_routine(self, *, in_port: bool) -> bool:
        return True
