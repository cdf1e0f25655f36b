"""A course while the GM is plotting it. Nothing of it is stored until it is saved."""

import math
import secrets
from dataclasses import dataclass, field, replace

from campaigns.distances import round_in_units
from common.names import name_key
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Reroute, Steer
from hazards.engine.land.passage import NO_WAY
from hazards.engine.route import Leg, Route, Spot, bearing_to, onward
from voyages.pilot import Pilot, Way

# In miles. A click this near is on the same point, and a leg that ends this near has reached it.
_SAME_POINT = 0.01
_NEAR = 1


@dataclass(frozen=True, slots=True)
class Goal:
    """A place or another ship, in her miles."""

    name: str
    spot: Spot
    is_port: bool = False
    is_known: bool = True


@dataclass(slots=True)
class DraftLeg:
    """A figure that could not be read is kept as it was typed."""

    to: str = ""
    miles: float | str | None = None
    bearing: float | str | None = None
    port: bool = False
    climate: str = ""
    coastal: bool = False
    anchorage: bool = False
    # A clicked end stays where it is, and its figures follow. Typing a figure takes the pin out.
    pin: Spot | None = None
    # Known once the leg can be drawn.
    end: Spot | None = None
    # Only on a map with land.
    ways: list[Way] = field(default_factory=list)
    # The kind of way that the GM has chosen.
    way: str = ""
    # Names its row in the page, so that what is being typed stays with it as rows come and go.
    key: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)

    @property
    def blank(self) -> bool:
        return not self.to and self.miles is None and self.bearing is None and not self.pin

    @property
    def chosen(self) -> Way | None:
        """With no choice made, a clicked leg goes by water. A typed one may have meant the land."""
        if way := next((way for way in self.ways if way.kind == self.way), None):
            return way
        by_water = [way for way in self.ways if way.by_water]
        return by_water[0] if by_water and (self.pin or by_water == self.ways) else None

    @property
    def trouble(self) -> str:
        if not self.ways or self.chosen:
            return ""
        return "This leg crosses land." if self.ways[0].by_water else NO_WAY

    def end_at(self, goal: Goal) -> None:
        self.to, self.pin = goal.name, goal.spot
        self.port, self.anchorage = goal.is_port, not goal.is_port


@dataclass(slots=True)
class DraftCourse:
    route: Route
    legs: list[DraftLeg]
    goals: list[Goal]
    pilot: Pilot | None = None
    # What the next click does: "new", "end", "before-2" or "move-2".
    aim: str = "new"
    # The leg that the last click made or moved.
    clicked: DraftLeg | None = None

    @property
    def full(self) -> bool:
        return self.route.passed + len(self.legs) >= limits.LEGS

    def goal_named(self, name: str) -> Goal | None:
        wanted = name_key(name)
        return next((goal for goal in self.goals if name_key(goal.name) == wanted), None)

    def usual_name(self, index: int) -> str:
        return f"Waypoint {self.route.passed + index + 1}"

    def name(self, index: int) -> str:
        return self.legs[index].to or self.usual_name(index)

    def insert(self, index: int, leg: DraftLeg | None = None) -> None:
        if not self.full:
            self.legs.insert(index, leg or DraftLeg())

    def click(self, spot: Spot) -> None:
        aim, _, number = self.aim.partition("-")
        index = min(int(number or len(self.legs)), len(self.legs))
        leg, self.aim = DraftLeg(), "end"
        if aim == "move" and index < len(self.legs):
            leg = self.legs[index]
            leg.miles, leg.bearing, leg.way = None, None, ""
        elif aim == "before" and index < len(self.legs):
            self.insert(index, leg)
            self.aim = f"before-{index + 1}"
        else:
            self.legs = [each for each in self.legs if not (aim == "new" or each.blank)]
            last = self.legs[-1].pin if self.legs else (self.route.x, self.route.y)
            # The second half of a double click adds nothing.
            if not last or math.dist(last, spot) >= _SAME_POINT:
                self.insert(len(self.legs), leg)
            elif self.legs:
                leg = self.legs[-1]
        leg.pin, self.clicked = spot, leg
        if goal := next((it for it in self.goals if math.dist(it.spot, spot) < _SAME_POINT), None):
            leg.end_at(goal)

    def miles_from_goal(self, leg: DraftLeg) -> float:
        """How far the leg ends from the place that it is named for, if a GM could see it."""
        goal = self.goal_named(leg.to)
        miles = math.dist(goal.spot, leg.end) if goal and leg.end else 0
        return miles if miles >= _NEAR else 0

    def settle(self) -> None:
        """Finds where each leg ends, and the figures of those that are pinned."""
        x, y = self.route.x, self.route.y
        for leg in self.legs:
            unfigured = leg.miles is None and leg.bearing is None and not leg.pin
            if unfigured and (goal := self.goal_named(leg.to)):
                leg.end_at(goal)
            if leg.pin:
                leg.end, east, north = leg.pin, leg.pin[0] - x, leg.pin[1] - y
                leg.miles = max(0.1, round_in_units(math.hypot(east, north), 1))
                leg.bearing = round(bearing_to(east, north), 1)
            elif isinstance(leg.miles, float) and isinstance(leg.bearing, float):
                leg.end = onward(x, y, leg.bearing, leg.miles)
            if self.pilot and leg.end and not self.unknown:
                leg.ways = self.pilot.ways((x, y), leg.end, self._saved((x, y), leg.end))
            x, y = leg.end or (x, y)

    def _saved(self, start: Spot, end: Spot) -> Leg | None:
        was = self.route.x, self.route.y
        for leg in self.route.ahead:
            if math.dist(was, start) + math.dist((leg.x, leg.y), end) < _SAME_POINT:
                return leg
            was = leg.x, leg.y
        return None

    def keep_saved_ways(self) -> None:
        self.settle()
        for leg, saved in zip(self.legs, self.route.ahead, strict=True):
            kept = (way.kind for way in leg.ways if way.bends == saved.bends)
            leg.way = next((kind for kind in kept if (kind == "inland") == saved.inland), "")

    def plotted(self) -> list[Leg]:
        """She anchors at a last point that has no name, and the voyage goes on."""
        drawn = [(index, leg, leg.end) for index, leg in enumerate(self.legs) if leg.end]
        return [
            Leg(
                self.name(index),
                *end,
                leg.port,
                leg.climate or None,
                leg.coastal,
                leg.anchorage or (leg is drawn[-1][1] and not leg.to),
                leg.chosen is not None and leg.chosen.kind == "inland",
                leg.chosen.bends if leg.chosen else (),
            )
            for index, leg, end in drawn
        ]

    def heading(self) -> float | None:
        """A lone leg gives only that, if it has no end or one that players must not see."""
        legs = [leg for leg in self.legs if not leg.blank]
        if len(legs) != 1 or not isinstance((leg := legs[0]).bearing, float):
            return None
        pointless = not leg.to and not leg.anchorage and (leg.pin or leg.miles is None)
        # Where land gives a choice of ways, the click was meant for that very spot.
        if len(leg.ways) > 1 and leg.way != "straight":
            pointless = False
        if not (pointless or self.unknown):
            return None
        if leg.pin:
            return bearing_to(leg.pin[0] - self.route.x, leg.pin[1] - self.route.y)
        return leg.bearing

    def order(self) -> Steer | Reroute:
        if (heading := self.heading()) is not None:
            return Steer(heading=heading)
        if unknown := self.unknown:
            raise Refusal(
                f"The players do not know where {unknown} lies, and they see her course. Make the "
                "place known first, or make it her only leg, which gives her just its heading."
            )
        return Reroute(legs=self.plotted())

    def whole_route(self) -> Route:
        route, heading = self.route, self.heading()
        behind, ahead = route.legs[: route.passed], [] if heading is not None else self.plotted()
        if heading is None and not ahead:
            return route
        return replace(route, legs=behind + ahead, heading=heading)

    @property
    def is_saved(self) -> bool:
        """Whether it is just what the voyage holds."""
        plotted, saved = self.plotted(), self.route.ahead
        drawn = all(leg.end or leg.blank for leg in self.legs)
        return drawn and len(plotted) == len(saved) and all(map(_same, plotted, saved))

    @property
    def unknown(self) -> str:
        """The first place on it that the players do not know."""
        goals = (self.goal_named(leg.to) for leg in self.legs)
        return next((goal.name for goal in goals if goal and not goal.is_known), "")


def _same(leg: Leg, other: Leg) -> bool:
    near = math.dist((leg.x, leg.y), (other.x, other.y)) < 1e-6
    return near and replace(leg, x=other.x, y=other.y) == other
