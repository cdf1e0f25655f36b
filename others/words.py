"""Another ship's orders and history, for the GM."""

from collections.abc import Iterator

from common.measures import distance
from hazards.engine.events.others import HadTheScent
from hazards.engine.route import along, bearing_to, compass
from others.orders import Orders
from others.roster import RosterEntry, Viewpoint
from voyages.log.places import Gazetteer
from voyages.log.sentences import sentence
from voyages.log.words import QUARTERS, count

_TASKS = {
    "lie": "Lies still",
    "sail": "Sails to {goal}",
    "patrol": "Patrols to {goal} and back",
    "hunt": "Hunts, on her way to {goal}",
    "away": "Off the chart",
}
_HISTORY_SHOWN = 8


def doings(listed: RosterEntry, view: Viewpoint, places: Gazetteer) -> str:
    """Her orders now, and those to come."""
    if listed.fate:
        return f"{listed.fate.capitalize()}."
    if (present := listed.present_orders) is None:
        return f"Met {_when(listed.sightings[-1].day, view)}, and off the chart."
    ahead = listed.orders[listed.orders.index(present) :]
    return " ".join(_orders(each, listed, view, places) for each in ahead)


def _orders(orders: Orders, listed: RosterEntry, view: Viewpoint, places: Gazetteer) -> str:
    way, ship = [view.frame.miles(*pixel) for pixel in orders.way], listed.at_sea
    is_present = ship is not None and ship.orders == orders.key
    if orders.to and len(way) == 1:
        words = "Lies still, with no way there by water"
    elif orders.task == "hunt" and (not orders.to or (is_present and ship and not ship.route)):
        words = "Hunts from where she lies"
    else:
        (x, y), (to_x, to_y) = way[0], way[-1]
        quarter = QUARTERS[compass(bearing_to(to_x - x, to_y - y))]
        place = places.at(view.frame, way[-1]) if orders.to else None
        goal = place.name if place else f"a point {distance(along(*way))} to the {quarter}"
        words = _TASKS[orders.task].format(goal=goal)
    wait = orders.day - view.today - 1
    lost = ship.from_day - view.own_day(view.today + 1) if ship and is_present else 0
    if lost > max(0, wait):
        return f"{words}, but is off the scent for {count(lost, 'day')}."
    return f"{words}, after {count(wait, 'day')}." if wait > 0 else f"{words}."


def history(listed: RosterEntry, view: Viewpoint) -> Iterator[tuple[str, str]]:
    """When and what, the latest first."""
    told = [each for each in listed.history if each.kind != HadTheScent.kind]
    for each in reversed(told[-_HISTORY_SHOWN:]):
        yield _when(each.day, view).capitalize(), sentence(each.event)


def _when(day: int, view: Viewpoint) -> str:
    return days_ago(view.today - day)


def days_ago(days: int) -> str:
    return {0: "today", 1: "yesterday"}.get(days, f"{days:,} days ago")
