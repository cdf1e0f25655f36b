"""A map's other ships as they stand on one day, from the GM's rows and the steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from campaigns.seasons import latest_day
from charts.frames import Frame
from charts.models import Map
from common.refusals import Refusal
from hazards.engine import timetables
from hazards.engine.events.chase import ChaseEnded, OtherShipFared, Spoke
from hazards.engine.events.others import HadTheScent, OrdersOpened, SailSighted
from hazards.engine.others import FURTHEST_VOYAGE_DAY, OtherShip, Stint
from hazards.engine.route import Spot
from hazards.engine.rules import alongside
from others.history import ShipEvent, histories, of_kind
from others.models import Vessel
from others.orders import ORDERS, Orders
from voyages.models import RulesCopy, Voyage


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """Miles are counted in `frame`, and days from `start_day`, as one voyage counts them."""

    frame: Frame
    start_day: int
    # On the campaign's clock, like `start_day`.
    today: int

    def own_day(self, clock_day: int) -> int:
        return max(-FURTHEST_VOYAGE_DAY, min(FURTHEST_VOYAGE_DAY, clock_day - self.start_day))


class RosterEntry:
    """One that the dice brought has only a history, until the GM gives her a row."""

    def __init__(
        self, key: str, row: Vessel | None, logged: list[ShipEvent], view: Viewpoint
    ) -> None:
        self.key, self.row, self._logged, self._view = key, row, logged, view
        self.history = [each for each in logged if each.day <= view.today]

    @cached_property
    def sightings(self) -> list[ShipEvent]:
        return of_kind(SailSighted, self.history)

    @cached_property
    def fights(self) -> list[ShipEvent]:
        return of_kind(OtherShipFared, self.history)

    @cached_property
    def fate(self) -> str:
        return next((each.fate for each in self.history if each.fate), "")

    @property
    def is_recognised(self) -> bool:
        return any(each.name for each in self.history)

    @property
    def particulars(self) -> dict[str, Any]:
        """Before any fight."""
        if self.row:
            return {**self.row.particulars, "id": self.key, "name": self.row.name}
        return {**self.sightings[0].figures["ship"], "hunts": False, "orders": ""}

    @cached_property
    def ship(self) -> OtherShip:
        """With no timetable."""
        ship = OtherShip.from_json(self.particulars)
        for fight in self.fights:
            assert isinstance(fight.event, OtherShipFared)
            ship = alongside.after(ship, fight.event)
            if refit := self.row and self.row.refits.get(fight.digest):
                ship = OtherShip.from_json(ship.as_json() | refit)
        return replace(ship, known=True) if self.is_recognised else ship

    @cached_property
    def own_orders(self) -> list[Orders]:
        return ORDERS.validate_python(self.row.orders) if self.row else []

    @property
    def orders_to_come(self) -> list[Orders]:
        """The GM's that have yet to move her, and so can be cancelled."""
        return [each for each in self.own_orders[1:] if each.day > self._view.today]

    def plans_for(self, day: int) -> int:
        """How many have given her orders for that dawn."""
        return sum(each.day + 1 == day for each in of_kind(OrdersOpened, self._logged))

    def _from_plans(self) -> Iterator[Orders]:
        days: list[int] = []
        for each in of_kind(OrdersOpened, self._logged):
            days.append(day := each.day + 1)
            task, to, turn = each.figures["task"], each.figures.get("to"), days.count(day)
            if task in ("hunt", "patrol") and not to:
                to = each.frame.pixels(*each.party)
            goal = (to[0], to[1]) if to and task not in ("lie", "away") else None
            yield Orders(key=f"plan-{each.digest}", day=day, task=task, to=goal, overrules=turn)

    @cached_property
    def orders(self) -> list[Orders]:
        """The GM's and the plans', in turn, each with the way that she takes."""
        if not self.own_orders:
            return []
        first, *rest = self.own_orders
        plotted = [self._plotted(first, first.at or (0, 0))]
        for orders in sorted([*self._from_plans(), *rest], key=lambda it: (it.day, it.overrules)):
            plotted.append(self._plotted(orders, orders.at or self._pixel(plotted[-1], orders.day)))
        return plotted

    def _plotted(self, orders: Orders, start: Spot) -> Orders:
        try:
            return (
                orders.plotted(self._view.frame.map, start) if orders.to else _still(orders, start)
            )
        except Refusal:
            # Land has since been drawn across her way, or a plan has sent her where she cannot go.
            return _still(orders, start)

    def orders_on(self, day: int) -> Orders | None:
        """Before her first orders begin, she waits where they start."""
        begun = [each for each in self.orders[1:] if each.day <= day]
        return begun[-1] if begun else next(iter(self.orders), None)

    def pixel_on(self, day: int) -> Spot:
        """At that dawn. With no orders she is where she was last seen."""
        orders = self.orders_on(day)
        return self._pixel(orders, day) if orders else self.sightings[-1].pixel

    def _pixel(self, orders: Orders, day: int) -> Spot:
        ship = self._under(orders, day - 1)
        if ship.route and day > orders.day:
            return self._view.frame.pixels(*timetables.at_dawn(ship, self._view.own_day(day)))
        # Through miles and back, it would not be quite the point that her way was plotted from.
        is_moved = ship.at != self._view.frame.miles(*orders.way[0])
        return self._view.frame.pixels(*ship.at) if is_moved else orders.way[0]

    def _under(self, orders: Orders, through: int) -> OtherShip:
        """A hunter lies where her hunting, up to the end of that day, has left her."""
        way, day = orders.way, orders.day
        hunted = self._logged if orders.task == "hunt" else []
        seen: ShipEvent | None = None
        for each in (it for it in hunted if it.day <= through):
            if each.kind == HadTheScent.kind and each.figures["orders"] == orders.key:
                way = (each.pixel,)
            elif each.kind == SailSighted.kind:
                seen = each if each.figures["ship"].get("orders") == orders.key else None
            elif seen and _ends_the_scent(each):
                scentless = RulesCopy.pack(each.rules_id).chase.scentless_days
                way, day = (seen.pixel,), max(day, each.day + scentless + 1)
        at, *route = (self._view.frame.miles(*pixel) for pixel in way)
        return replace(
            self.ship,
            at=at,
            route=tuple(route),
            patrol=orders.task == "patrol" and bool(route),
            hunts=orders.task == "hunt",
            from_day=self._view.own_day(day),
            orders=orders.key,
        )

    @cached_property
    def present_orders(self) -> Orders | None:
        return self.orders_on(self._view.today + 1)

    @cached_property
    def at_sea(self) -> OtherShip | None:
        """With her timetable for the coming day, unless she is off the chart."""
        if self.fate or not (orders := self.present_orders) or orders.task == "away":
            return None
        return self._under(orders, self._view.today)

    @property
    def spot(self) -> Spot | None:
        tomorrow = self._view.own_day(self._view.today + 1)
        return timetables.at_dawn(self.at_sea, tomorrow) if self.at_sea else None

    def stints(self) -> Iterator[Stint]:
        """From the coming dawn on."""
        if self.fate or not self.present_orders:
            return
        view, ahead = self._view, self.orders[self.orders.index(self.present_orders) :]
        dawns = [view.own_day(day) for day in (view.today + 1, *(it.day for it in ahead[1:]))]
        for orders, (begins, ends) in zip(ahead, pairwise([*dawns, None]), strict=True):
            if orders.task != "away" and begins is not None and begins != ends:
                yield Stint(self._under(orders, view.today), begins, ends)


def _still(orders: Orders, start: Spot) -> Orders:
    return orders if orders.way == (start,) else replace(orders, way=(start,))


def _ends_the_scent(logged: ShipEvent) -> bool:
    if logged.kind == Spoke.kind:
        return bool(logged.figures["word"] == "part")
    field = {ChaseEnded.kind: "outcome", OtherShipFared.kind: "fate"}.get(logged.kind, "")
    return logged.figures.get(field) == "escaped"


class Roster:
    def __init__(self, view: Viewpoint, *, is_empty: bool = False) -> None:
        self.view, self._is_empty = view, is_empty

    @classmethod
    def of(cls, voyage: Voyage) -> "Roster":
        view = Viewpoint(voyage.frame(), voyage.start_day, voyage.clock_day)
        return cls(view, is_empty=not voyage.ship.campaign.has_other_ships)

    @classmethod
    def on(cls, map: Map) -> "Roster":
        """As the campaign's chart shows them: on the day of the ship that was last played."""
        voyages = Voyage.objects.filter(placing__map=map, ended=False)
        voyage = voyages.order_by(*Voyage.LAST_PLAYED_FIRST).first()
        today = voyage.clock_day if voyage else latest_day(map.campaign_id)
        view = Viewpoint(Frame.at(map, (0, 0)), voyage.start_day if voyage else 0, today)
        return cls(view, is_empty=not map.campaign.has_other_ships)

    @cached_property
    def histories(self) -> dict[str, list[ShipEvent]]:
        return {} if self._is_empty else histories(self.view.frame.map)

    @cached_property
    def listed(self) -> list[RosterEntry]:
        """Those that the GM has put on the chart."""
        rows = [] if self._is_empty else Vessel.objects.filter(map=self.view.frame.map)
        return [RosterEntry(it.key, it, self.histories.get(it.key, []), self.view) for it in rows]

    @cached_property
    def everyone(self) -> list[RosterEntry]:
        """And then those that have only been met, the latest first."""
        keys = self.histories.keys() - {each.key for each in self.listed}
        met = (RosterEntry(key, None, self.histories[key], self.view) for key in sorted(keys))
        seen = (each for each in met if each.sightings)
        return [*self.listed, *sorted(seen, key=lambda each: -each.sightings[-1].day)]

    def find(self, key: str) -> RosterEntry | None:
        return next((each for each in self.everyone if each.key == key), None)

    def ships(self) -> list[OtherShip]:
        return [each.at_sea for each in self.listed if each.at_sea]

    def stints(self) -> list[Stint]:
        return [stint for each in self.listed for stint in each.stints()]
