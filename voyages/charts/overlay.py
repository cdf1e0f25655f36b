"""Points in hundredths of a map. No page uses this: it is kept for programs written for 0.1."""

from dataclasses import dataclass, field
from itertools import pairwise

from voyages.charts.draft import Draft
from voyages.charts.pens import Spot
from voyages.log.types import Fix
from voyages.models import Map, Port

MOST_FIXES = 200


@dataclass(frozen=True, slots=True)
class Pin:
    x: str
    y: str
    name: str = ""
    # What a click on it reports.
    spot: str = ""
    # Near the map's right edge, the name goes to the left.
    leftward: bool = False


@dataclass(frozen=True, slots=True)
class Overlay:
    ports: list[Pin]
    waypoints: list[Pin] = field(default_factory=list)
    track: list[tuple[Pin, Pin]] = field(default_factory=list)
    course: list[tuple[Pin, Pin]] = field(default_factory=list)
    ship: Pin | None = None
    # Where the line that follows the pointer begins.
    loose_end: Pin | None = None


def of_ports(map: Map, ports: list[Port]) -> Overlay:
    return Overlay([_pin(map, port.spot, port.name) for port in ports])


def of_draft(map: Map, draft: Draft, fixes: list[Fix]) -> Overlay:
    marked = of_ports(map, draft.ports)
    if (placing := draft.placing) is None:
        return marked
    labelled = {(pin.x, pin.y) for pin in marked.ports}

    def pin(east: float, north: float, name: str = "") -> Pin:
        spot = placing.pixels(east, north)
        bare = _pin(map, spot)
        return bare if (bare.x, bare.y) in labelled else _pin(map, spot, name)

    route = draft.route
    ship = pin(route.x, route.y)
    behind = [pin(leg.x, leg.y, leg.to) for leg in route.legs[: route.passed]]
    ahead = [pin(leg.x, leg.y, leg.to) for leg in draft.plotted()]
    sailed = [pin(fix.x, fix.y) for fix in fixes[:: len(fixes) // MOST_FIXES + 1]]
    course = [ship, *ahead]
    replaced = all(leg.rough for leg in draft.legs)
    return Overlay(
        marked.ports,
        waypoints=[pin(0, 0, route.origin), *behind, *ahead],
        track=list(pairwise([*sailed, ship])),
        course=list(pairwise(course)),
        ship=ship,
        loose_end=(ship if replaced else course[-1]) if draft.aim == "end" else None,
    )


def _pin(map: Map, spot: Spot, name: str = "") -> Pin:
    across, down = 100 * spot[0] / map.width, 100 * spot[1] / map.height
    where = f"{spot[0]:.1f}, {spot[1]:.1f}"
    return Pin(f"{across:.2f}%", f"{down:.2f}%", name, where, leftward=across > 78)
