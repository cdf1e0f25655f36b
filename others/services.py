"""The GM's changes to other ships. Players see none of these, so none wakes their pages."""

from dataclasses import replace
from typing import Any

from campaigns.models import Campaign
from charts.models import Map
from common.names import name_key
from common.refusals import Refusal
from hazards.engine.commands import Meet
from hazards.engine.others import MOST_OTHERS, OtherShip
from hazards.engine.rules.other_ships import brought_in_sight
from others.models import Vessel
from others.orders import MOST_ORDERS, ORDERS, Orders
from others.roster import Roster, RosterEntry, Viewpoint
from voyages.models import Voyage
from voyages.services.places import changing_places
from voyages.services.steps import take_step

# What a fight can change, as it is stored when she has none of it.
_AT_RISK: dict[str, Any] = {"hands": 0, "purse": 0, "damage": {}, "cargo": []}
_NOT_PARTICULARS = ("id", "name", "at", "hunts", "orders")


def begin_looking(campaign: Campaign) -> None:
    if not campaign.has_other_ships:
        Campaign.objects.filter(pk=campaign.pk).update(has_other_ships=True)
        campaign.has_other_ships = True


def add_ship(*, map: Map, ship: OtherShip, orders: Orders, note: str = "") -> Vessel:
    assert orders.at
    plotted = orders.plotted(map, orders.at)
    with changing_places(map.campaign):
        row = Vessel(map=map, particulars=particulars(ship), note=note)
        _store(row, ship.name, [plotted])
        begin_looking(map.campaign)
    return row


def change_ship(
    *, view: Viewpoint, key: str, ship: OtherShip, orders: Orders | None, note: str
) -> None:
    """New `orders` take the place of any for the same dawn or a later one."""
    map = view.frame.map
    with changing_places(map.campaign):
        listed = _find(view, key)
        row = listed.row or Vessel(map=map, key=key)
        figures, fights = particulars(ship), listed.fights
        if fights:
            # They are kept with her last fight, and so go when that is undone.
            refit = {name: figures.pop(name, none) for name, none in _AT_RISK.items()}
            before = {name: it for name, it in listed.particulars.items() if name in _AT_RISK}
            figures, row.refits = figures | before, row.refits | {fights[-1].digest: refit}
        if listed.is_recognised:
            # That is the meeting's doing, which Undo can take back.
            figures["known"] = bool(listed.row and listed.row.particulars.get("known"))
        row.particulars, row.note = figures, note
        _store(row, ship.name, _with_orders(listed, view, orders))


def _with_orders(listed: RosterEntry, view: Viewpoint, orders: Orders | None) -> list[Orders]:
    kept = listed.own_orders or [
        Orders(day=view.today, task="away", at=listed.pixel_on(view.today))
    ]
    if orders is None:
        return kept
    if listed.fate:
        raise Refusal(f"She has been {listed.fate}, and takes no more orders.")
    first, kept = kept[0], [each for each in kept if each.day < orders.day]
    # Orders that are replaced may have been the ones that moved her.
    moved = [it.at for it in listed.own_orders if it.day == orders.day and it.at]
    at = orders.at or (moved[-1] if moved else None if kept else first.at)
    orders = replace(orders, at=at, overrules=listed.plans_for(orders.day))
    if not kept and orders.overrules:
        # Her first orders come before any plan's.
        kept = [replace(first, day=orders.day - 1, task="away", to=None, way=())]
    kept = [*kept, orders.plotted(view.frame.map, at or listed.pixel_on(orders.day))]
    if len(kept) > MOST_ORDERS:
        kept = [replace(kept[1], at=kept[1].at or listed.pixel_on(kept[1].day)), *kept[2:]]
    return kept


def _store(row: Vessel, name: str, orders: list[Orders]) -> None:
    others = list(row.map.vessels.exclude(pk=row.pk).values_list("name", flat=True))
    if len(others) >= MOST_OTHERS:
        raise Refusal(f"A chart can have at most {MOST_OTHERS} other ships. Remove one first.")
    if name_key(name) in map(name_key, others) and name != row.name:
        raise Refusal(f"This chart already has a ship called {name}.")
    row.name, row.orders = name, ORDERS.dump_python(orders, mode="json", exclude_none=True)
    row.save()


def particulars(ship: OtherShip) -> dict[str, Any]:
    return {name: it for name, it in ship.as_json().items() if name not in _NOT_PARTICULARS}


def cancel_orders(*, view: Viewpoint, key: str) -> None:
    with changing_places(view.frame.map.campaign):
        listed = _find(view, key)
        if listed.row:
            kept = [each for each in listed.own_orders if each not in listed.orders_to_come]
            _store(listed.row, listed.row.name, kept)


def remove_ship(*, map: Map, key: str) -> None:
    """The log keeps any meeting with her, and so she can still be brought back."""
    with changing_places(map.campaign):
        map.vessels.filter(key=key).delete()


def meet_ship(*, voyage: Voyage, revision: int, key: str) -> None:
    view, head = Roster.of(voyage).view, voyage.last_step
    listed = _find(view, key)
    if listed.fate:
        raise Refusal(f"She has been {listed.fate}.")
    lying = listed.at_sea or replace(listed.ship, at=view.frame.miles(*listed.pixel_on(view.today)))
    ship = brought_in_sight(head.pack, head.state, lying)
    take_step(voyage=voyage, revision=revision, command=Meet(ship=ship))


def _find(view: Viewpoint, key: str) -> RosterEntry:
    if (listed := Roster(view).find(key)) is None:
        raise Refusal("That ship is no longer on this chart.")
    return listed
