"""A voyage drawn on a chart."""

import math
from collections.abc import Iterator, Sequence

from charts import background, symbols
from charts.background import Size
from charts.canvas import ASIDE, BOLD, SIDES, Canvas, Sign
from charts.label_layout import COVERED, around
from charts.pens import Spot, at, path, pen, pinned, plain, through
from charts.projection import Projection, fit
from common.measures import distance
from common.names import name_key
from voyages.charts.contents import ChartContents, Mark, Waypoint, heading, whole
from voyages.charts.lanes import draw_lanes
from voyages.log.book import Logbook

GRAVE = ("mutiny", "wrecked", "swamped")

_CASING = pen(stroke="paper", width=5, opacity=0.75, stroke_linecap="round")
_COURSE = pen(stroke="muted", width=1.3, stroke_dasharray="5 4")
_TRACK = pen(stroke="accent", width=2.4, stroke_linecap="round")
_DAYS = pen(stroke="accent", width=5, stroke_linecap="round")
_SAVED = pen(stroke="warn", width=1.5, stroke_dasharray="1 5", stroke_linecap="round")
_HER_NAME = pen(
    fill="accent",
    stroke="paper",
    width=3.5,
    paint_order="stroke",
    font_weight=700,
    font_style="italic",
)
_LEADER = pen(stroke="muted", width=0.8)


def standalone_chart(book: Logbook) -> str:
    """The whole chart in day colours, with no links and nothing to fetch."""
    return Chart(whole(book, book.condition), background.WIDE, base=None).svg()


class Chart(Canvas):
    """`base` is the voyage's path for the reader, or None for a file that must stand alone."""

    def __init__(
        self,
        contents: ChartContents,
        size: Size,
        base: str | None,
        project: Projection | None = None,
        saved_course: Sequence[Spot] = (),
        log_page: str = "",
    ) -> None:
        """`saved_course` is drawn beside a course that is still being plotted.

        Marks lead to their days on `log_page`, or else on `base`.
        """
        spots = [*contents.track, *contents.ahead, *contents.behind, *contents.rings]
        project = project or fit(spots, size.width, size.height, size.margin, contents.frame)
        super().__init__(size, project, contents.frame, base)
        self.contents, self.saved_course, self.log_page = contents, saved_course, log_page
        # An island or a ship that she is making for keeps its own sign.
        self.waypoints = [
            each
            for each in contents.places
            if each.port or not any(_is_at(sign, each) for sign in contents.signs)
        ]
        self.crowded = len(contents.marks) > size.most_marks

    def svg(self) -> str:
        """Things take their space in order of importance, and are stacked in another."""
        contents, size = self.contents, self.size
        ports = [each for each in contents.places if each.port]
        signs = [sign for sign in contents.signs if not any(_is_at(sign, it) for it in ports)]
        lines, waypoints, ship = self._lines(), self._waypoints(), self._ship()
        drawn_signs = "".join(map(self.sign, signs))
        scale = background.scale_bar(size, self.project, self.layout)
        beneath, ground = self.ground(contents.fog)
        port_names = "".join(self._port_names())
        badges = list(self._badges())
        # Pips lie beneath badges.
        marks = [self._mark(*each) for each in sorted(badges, key=lambda each: not each[1])]
        names = "".join([*map(self.name, signs), *self._waypoint_names()])
        if not (self.pictured or self.drawn):
            ground += background.waves(size, self.layout)
        moving = [ground, lines, drawn_signs, waypoints, *reversed(marks), ship, names, port_names]
        return self.picture(beneath, moving, scale, self._description())

    def _description(self) -> str:
        route = self.contents.condition.route
        way = f"{distance(route.sailed)} sailed"
        if route.has_destination:
            way += f", and {distance(route.remaining)} to go"
        return f"Chart of the voyage from {route.origin} to {route.destination}: {way}."

    def _lines(self) -> str:
        contents = self.contents
        track, behind, ahead = (
            [*map(self.project, spots)]
            for spots in (contents.track, contents.behind, contents.ahead)
        )
        # While she is on her course, the line from her to the next waypoint is already drawn.
        if len(behind) > 1 and len(ahead) > 1 and _lies_between(ahead[0], *behind[-2:]):
            ahead = ahead[1:]
        track = _thinned(track, 1.5)
        for line in (track, behind, ahead):
            self.layout.rule(line)
        course = "".join(through(line) for line in (behind, ahead) if len(line) > 1)
        sailed = through(track) if len(track) > 1 else ""
        days = [self.project((fix.x, fix.y)) for fix in contents.fixes]
        dots = _thinned(days, 7)
        beads = "".join(f"M{x:.1f},{y:.1f}h.1" for x, y in dots if len(dots) > len(days) / 2)
        casing = path(course + sailed, _CASING) if self.pictured else ""
        saved = through(map(self.project, self.saved_course)) if self.saved_course else ""
        return (
            draw_lanes(contents.lanes, self.project)
            + casing
            + path(saved, _SAVED)
            + path(course, _COURSE)
            + path(sailed, _TRACK)
            + path(beads, _DAYS)
        )

    def _waypoints(self) -> str:
        drawn = []
        for each in self.waypoints:
            dialog = next((it.dialog for it in self.contents.signs if _is_at(it, each)), None)
            symbol = symbols.PORT if each.port else symbols.WAYPOINT
            drawn.append(self.sign(Sign(each.name, each.spot, symbol, dialog=dialog)))
        if self.contents.beyond:
            (x, y), (to_x, to_y) = self.contents.ahead[-2:]
            bearing = math.degrees(math.atan2(to_x - x, to_y - y))
            end = self.project((to_x, to_y))
            drawn.append(pinned(end, at(end, symbols.ONWARD, turn=bearing)))
        return "".join(drawn)

    def _ship(self) -> str:
        condition = self.contents.condition
        spot = self.project(self.contents.ahead[0])
        self.layout.take(around(spot, (symbols.SHIP_RADIUS - 1) * self.size.signs))
        ship = f"<title>{plain(condition.ship.name)}</title>{symbols.SHIP}"
        drawn = at(spot, ship, turn=heading(condition.route), scale=self.size.signs)
        if self.size.fills:
            drawn += self.label(
                condition.ship.name, spot, _HER_NAME, self.size.lettering, gaps=(20,)
            )
            return (
                f'<g data-run="{self._run()}" data-day="{condition.day}">{pinned(spot, drawn)}</g>'
            )
        return pinned(spot, drawn)

    def _run(self) -> str:
        """Her track since the day before, for the page to move her mark along."""
        track, today = self.contents.track, self.contents.condition.day
        before = [(fix.x, fix.y) for fix in self.contents.fixes if fix.day < today][-1:]
        start = max((n for n, spot in enumerate(track) if [spot] == before), default=-1)
        return through(map(self.project, track[start:]))[1:]

    def _port_names(self) -> Iterator[str]:
        # A round trip names its home port once, and the two ends come before the ports between.
        ports = [waypoint for waypoint in self.contents.places if waypoint.port]
        ends = [*ports[-1:], *ports[:1]]
        named = set()
        for waypoint in (*ends, *ports):
            x, y = self.project(waypoint.spot)
            if (label := (waypoint.name, round(x / 20), round(y / 20))) not in named:
                named.add(label)
                worst = math.inf if waypoint in ends else COVERED
                yield self._pinned_label(waypoint.name, (x, y), BOLD, self.size.lettering, worst)
        if self.contents.beyond:
            spot = self.project(self.contents.ahead[-1])
            yield self._pinned_label(f"to {self.contents.beyond}", spot, ASIDE, self.size.lettering)

    def _waypoint_names(self) -> Iterator[str]:
        for waypoint in self.waypoints:
            if not waypoint.port:
                spot = self.project(waypoint.spot)
                yield self._pinned_label(
                    waypoint.name, spot, ASIDE, self.size.lettering - 1, worst=1
                )

    def _badges(self) -> Iterator[tuple[Mark, Spot | None]]:
        """The gravest choose first, then the newest. A pip that another would hide is left out."""
        marks = sorted(self.contents.marks, key=lambda mark: (mark.sign not in GRAVE, -mark.day))
        pips, badged = set(), set()
        for mark in marks:
            x, y = self.project(mark.spot)
            if (cell := (x // 4, y // 4)) in pips:
                continue
            # A chase, its fight and its prize would otherwise be three like badges in a heap.
            alike, position = (mark.day, mark.sign), None
            if alike not in badged:
                position = self._badge_position(x, y, mark.sign in GRAVE or not self.crowded)
                badged.add(alike)
            if position is None:
                pips.add(cell)
            yield mark, position

    def _badge_position(self, x: float, y: float, may_shift: bool) -> Spot | None:
        """Where a badge can lie: on the track, or near it, or else nowhere."""
        radius = symbols.BADGE_RADIUS * self.size.signs + 1
        if self.layout.cost(box := around((x, y), radius)) >= COVERED:
            if not may_shift:
                return None
            box, cost = self.layout.best(
                around((x + east * reach, y + south * reach), radius)
                for reach in (2.4 * radius, 4.6 * radius)
                for east, south in SIDES
            )
            if cost >= COVERED:
                return None
        self.layout.take(box)
        return box[0] + radius, box[1] + radius

    def _mark(self, mark: Mark, position: Spot | None) -> str:
        sign = mark.sign if mark.sign in symbols.BADGES else "other"
        drawn = f"<title>Day {mark.day}: {plain(mark.name)}</title>"
        if position is None:
            drawn += at(self.project(mark.spot), symbols.PIPS[sign])
        else:
            drawn += at(position, symbols.BADGES[sign], scale=self.size.signs)
        if position and (sign in GRAVE or not self.crowded):
            named = self.size is background.WIDE and sign != "port"
            words = f"Day {mark.day}, {mark.name}" if named else f"Day {mark.day}"
            drawn += self.label(words, position, ASIDE, self.size.lettering - 1, 1, gaps=(14,))
        spot = self.project(mark.spot)
        leader = (
            path(through([spot, position]), _LEADER)
            if position and math.dist(spot, position) > 1
            else ""
        )
        if self.base is None:
            return f"<g>{leader}{drawn}</g>"
        # The keyboard has the list beneath the chart, and the log itself.
        link = f'<a href="{plain(mark.link(self.log_page or self.base))}" tabindex="-1">{drawn}</a>'
        return pinned(spot, leader + link)

    def _pinned_label(
        self, words: str, spot: Spot, pen: str, lettering: float, worst: float = math.inf
    ) -> str:
        if not self._in_view(spot):
            # It would be drawn at the nearest edge, beside nothing.
            return ""
        return pinned(spot, self.label(words, spot, pen, lettering, worst))


def _thinned(spots: list[Spot], least_gap: float) -> list[Spot]:
    kept = spots[:1]
    for spot in spots[1:]:
        if math.dist(spot, kept[-1]) >= least_gap:
            kept.append(spot)
    return kept


def _lies_between(spot: Spot, start: Spot, end: Spot) -> bool:
    return math.dist(start, spot) + math.dist(spot, end) - math.dist(start, end) < 0.05


def _is_at(sign: Sign, waypoint: Waypoint) -> bool:
    near = math.dist(waypoint.spot, sign.spot) < 1
    return near and name_key(waypoint.name) == name_key(sign.name)
