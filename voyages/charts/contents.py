"""What a chart shows, in miles east and north of her start."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from charts import symbols
from charts.canvas import Sign
from charts.fog import Fog
from charts.frames import Frame
from charts.pens import Spot
from hazards.engine.events import Event, kinds_where
from hazards.engine.events.land import RoundedBends
from hazards.engine.events.sailing import LegEnded
from hazards.engine.route import OPEN_SEA, Route, onward
from voyages.charts.lanes import LaneLine, lane_lines
from voyages.charts.signs import all_signs
from voyages.log.book import Logbook
from voyages.log.explored import fog_over
from voyages.log.turns import TURNS, turns
from voyages.log.types import Condition, Fix

RECENT_DAYS = 30
LEAST_HORIZON_MILES = 1_500
# How much of a heading is drawn.
HEADING_MILES = 150
SIGNS_FOR_PHONES = 20

_MARKED = kinds_where(lambda event: event.chart_mark is not Event.chart_mark)


@dataclass(frozen=True, slots=True)
class Waypoint:
    name: str
    spot: Spot
    port: bool


@dataclass(frozen=True, slots=True)
class Mark:
    day: int
    spot: Spot
    sign: str
    name: str

    def link(self, base: str) -> str:
        return f"{base}?since={self.day}#day-{self.day}"


@dataclass(frozen=True, slots=True)
class ChartContents:
    condition: Condition
    fixes: list[Fix]
    track: list[Spot]
    # The course as it was meant, up to the waypoint that she is making for, and on from there.
    behind: list[Spot]
    ahead: list[Spot]
    places: list[Waypoint]
    marks: list[Mark]
    # None if this reader may not see her map.
    frame: Frame | None
    # Where the course runs on beyond this chart, the waypoint that it is making for.
    beyond: str = ""
    signs: Sequence[Sign] = ()
    fog: Fog | None = None
    # Where players are pointing.
    pointed: Sequence[Spot] = ()
    lanes: Sequence[LaneLine] = ()
    # Two corners of each rumour's ring that the chart must have room for.
    rings: Sequence[Spot] = ()


def whole(book: Logbook, condition: Condition) -> ChartContents:
    events = book.events_of({*_MARKED, *TURNS})
    return _contents(book, condition, book.track(), events, math.inf)


def recent(book: Logbook, condition: Condition) -> ChartContents:
    """The last month, and as far ahead. It costs the same on any day of any voyage."""
    first = max(0, book.today - RECENT_DAYS)
    fixes = book.track(first)
    horizon = max(LEAST_HORIZON_MILES, fixes[-1].sailed - fixes[0].sailed)
    shown = _contents(book, condition, fixes, book.events_of({*_MARKED, *TURNS}, first), horizon)
    pointers = [Sign(name, spot, symbols.POINTER) for name, spot in book.pointers]
    return replace(shown, signs=[*pointers, *shown.signs], pointed=[it.spot for it in pointers])


def for_phones(book: Logbook, condition: Condition) -> ChartContents:
    """Each phone is sent it every day, so it has only the signs that are nearest to her."""
    contents = recent(book, condition)
    here = contents.track[-1]
    nearest = sorted(contents.signs, key=lambda sign: math.dist(sign.spot, here) - sign.radius)
    nearest.sort(key=lambda sign: sign.symbol != symbols.POINTER)
    return replace(contents, signs=nearest[:SIGNS_FOR_PHONES])


def heading(route: Route) -> float:
    """Her course, or once she has arrived, the course of her last leg."""
    if route.passed < len(route.legs) or not route.has_destination:
        return route.course
    x, y = (route.legs[-2].x, route.legs[-2].y) if route.passed > 1 else (0, 0)
    return replace(route, x=x, y=y).course


def signs_for(book: Logbook) -> list[Sign]:
    return all_signs(book.places, book.placing.frame, book)


def fog_for(book: Logbook) -> Fog | None:
    return fog_over(book.frame.map) if book.frame and not book.for_gm else None


def _contents(
    book: Logbook,
    condition: Condition,
    fixes: list[Fix],
    events: list[tuple[int, Event]],
    horizon: float,
) -> ChartContents:
    route, here = condition.route, (condition.route.x, condition.route.y)
    last = route.legs[-1] if route.has_destination and not route.legs[-1].anchorage else None
    waypoints = [Waypoint(route.origin, (0, 0), port=route.origin != OPEN_SEA)] + [
        Waypoint(leg.to, (leg.x, leg.y), leg.port or leg is last) for leg in route.legs
    ]
    landfalls = [day for day, event in events if isinstance(event, LegEnded)]
    passed = book.condition.route.passed + 1
    lately = waypoints[passed - len(landfalls) : passed]

    # A day's run may turn a corner, and her first day may have moved her before it ended.
    points = turns(
        events, [each.spot for each in waypoints[1:]], max(0, passed - 1 - len(landfalls))
    )
    points += [(fix.day, (fix.x, fix.y)) for fix in fixes]
    from_start = fixes[0].day == 0
    track = [spot for _, spot in sorted(points, key=lambda point: point[0])]
    track = [spot for spot, _ in groupby([*[(0.0, 0.0)] * from_start, *track, here])]

    to_come = waypoints[route.passed + 1 :]
    ahead, reached = _as_far_as(route, horizon)
    if not route.has_destination:
        ahead.append(onward(*here, route.course, HEADING_MILES))
    beyond = to_come[reached].name if reached < len(to_come) else ""
    shown = waypoints[: route.passed + 1] if from_start else lately
    # From one waypoint straight to the next is not the way that was meant if it had bends.
    bent = route.leg.bends or any(isinstance(event, RoundedBends) for _, event in events)
    meant = (*shown, *to_come[: min(reached, 1)]) if from_start and not bent else ()
    behind = [waypoint.spot for waypoint in meant]
    spots = {fix.day: (fix.x, fix.y) for fix in fixes}
    marks = [
        Mark(day, spots.get(day, here), *told)
        for day, event in sorted(events, key=lambda each: each[0])
        if (told := event.chart_mark())
    ]
    # A new scale or a move takes her past track off the places that it touched.
    signs = signs_for(book)
    charted = {sign.name: sign.spot for sign in signs}
    shown = [it for it in shown if math.dist(it.spot, charted.get(it.name, it.spot)) < 1]
    shown += to_come[:reached]
    drawn = fixes, track, behind, ahead, shown, marks
    lanes = lane_lines(book.places, book.frame, for_gm=book.for_gm) if book.frame else []
    rings = [
        (sign.spot[0] + side, sign.spot[1] + side)
        for sign in signs
        if sign.radius and math.dist(sign.spot, here) - sign.radius < horizon
        for side in (-sign.radius, sign.radius)
    ]
    return ChartContents(
        condition, *drawn, book.frame, beyond, signs, fog_for(book), lanes=lanes, rings=rings
    )


def _as_far_as(route: Route, miles: float) -> tuple[list[Spot], int]:
    """The course for so many miles, and how many of the waypoints ahead it reaches."""
    course = [(route.x, route.y)]
    for reached, leg in enumerate(route.ahead):
        for to_x, to_y in leg.corners:
            x, y = course[-1]
            if (gap := math.hypot(to_x - x, to_y - y)) > miles:
                end = x + (to_x - x) * miles / gap, y + (to_y - y) * miles / gap
                return [*course, end], reached
            course.append((to_x, to_y))
            miles -= gap
    return course, len(route.ahead)
