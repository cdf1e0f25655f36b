"""A voyage drawn on a chart."""

import math
from collections.abc import Iterator

from voyages.charts import background, symbols
from voyages.charts.background import Size
from voyages.charts.contents import ChartContents, Mark, heading, whole
from voyages.charts.label_layout import COVERED, Box, LabelLayout, around
from voyages.charts.pens import Spot, at, breadth, path, pen, picture, plain, text, through
from voyages.charts.projection import fit
from voyages.log.book import Logbook
from voyages.log.words import miles

GRAVE = ("mutiny", "wrecked", "swamped")

_CASING = pen(stroke="paper", width=5, opacity=0.75, stroke_linecap="round")
_COURSE = pen(stroke="muted", width=1.3, stroke_dasharray="5 4")
_TRACK = pen(stroke="accent", width=2.4, stroke_linecap="round")
_DAYS = pen(stroke="accent", width=5, stroke_linecap="round")
_LEADER = pen(stroke="muted", width=0.8)
_PORT = pen(fill="ink", stroke="paper", width=3.5, paint_order="stroke", font_weight=600)
_ASIDE = pen(fill="muted", stroke="paper", width=3.5, paint_order="stroke", font_style="italic")
# Beside a thing first, then above and below, then at its corners.
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


def standalone_chart(book: Logbook) -> str:
    """The whole chart in day colours, with no links and nothing to fetch."""
    return Chart(whole(book, book.condition), background.WIDE, base=None).svg()


class Chart:
    """`base` is the voyage's path for the reader, or None for a file that must stand alone."""

    def __init__(self, contents: ChartContents, size: Size, base: str | None) -> None:
        self.contents, self.size, self.base = contents, size, base
        spots = [*contents.track, *contents.ahead, *contents.behind]
        self.project = fit(spots, size.width, size.height, size.margin, contents.placing)
        self.room = LabelLayout(size.width, size.height, background.BORDER + 2)
        self.crowded = len(contents.marks) > size.most_marks

    def svg(self) -> str:
        """Things claim their room in order of importance, and are stacked in another."""
        contents, size, room = self.contents, self.size, self.room
        lines, places, ship = self._lines(), self._places(), self._ship()
        scale = background.scale_bar(size, self.project, room)
        if contents.placing:
            ground = background.blank(size) + background.own_map(
                size, self.project, contents.placing, self.base
            )
        else:
            ground = background.open_sea(size, self.project, background.place_rose(size, room))
        ports = "".join(self._port_names())
        badges = list(self._badges())
        # Pips lie beneath badges.
        marks = [self._mark(*each) for each in sorted(badges, key=lambda each: not each[1])]
        waypoints = "".join(self._waypoint_names())
        if not contents.placing and size is not background.SMALL:
            ground += background.waves(size, room)
        leaders = "".join(
            through([self.project(mark.spot), berth]) for mark, berth in badges if berth
        )
        return picture(
            [
                *(ground, lines, path(leaders, _LEADER), places, *reversed(marks)),
                *(ship, waypoints, ports, scale, background.border(size)),
            ],
            size.width,
            size.height,
            look=f"{size.name} on-map" if contents.placing else size.name,
            says=self._description(),
            role="img" if self.base is None else "group",
        )

    def _description(self) -> str:
        route = self.contents.condition.route
        way = f"{miles(route.sailed)} sailed, and {miles(route.remaining)} to go"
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
            self.room.rule(line)
        course = "".join(through(line) for line in (behind, ahead) if len(line) > 1)
        sailed = through(track) if len(track) > 1 else ""
        days = [self.project((fix.x, fix.y)) for fix in contents.fixes]
        dots = _thinned(days, 7)
        beads = "".join(f"M{x:.1f},{y:.1f}h.1" for x, y in dots if len(dots) > len(days) / 2)
        casing = path(course + sailed, _CASING) if contents.placing else ""
        return casing + path(course, _COURSE) + path(sailed, _TRACK) + path(beads, _DAYS)

    def _places(self) -> str:
        drawn = []
        for place in self.contents.places:
            spot = self.project(place.spot)
            self.room.take(around(spot, 6))
            sign = symbols.PORT if place.port else symbols.WAYPOINT
            drawn.append(at(spot, f"<title>{plain(place.name)}</title>{sign}"))
        if self.contents.beyond:
            (x, y), (to_x, to_y) = self.contents.ahead[-2:]
            bearing = math.degrees(math.atan2(to_x - x, to_y - y))
            drawn.append(at(self.project((to_x, to_y)), symbols.ONWARD, turn=bearing))
        return "".join(drawn)

    def _ship(self) -> str:
        condition = self.contents.condition
        spot = self.project(self.contents.ahead[0])
        self.room.take(around(spot, (symbols.SHIP_RADIUS - 1) * self.size.signs))
        ship = f"<title>{plain(condition.ship.name)}</title>{symbols.SHIP}"
        return at(spot, ship, turn=heading(condition.route), scale=self.size.signs)

    def _port_names(self) -> Iterator[str]:
        # A round trip names its home port once, and the two ends come before the ports between.
        ports = [place for place in self.contents.places if place.port]
        ends = [*ports[-1:], *ports[:1]]
        named = set()
        for place in (*ends, *ports):
            x, y = self.project(place.spot)
            if (label := (place.name, round(x / 20), round(y / 20))) not in named:
                named.add(label)
                worst = math.inf if place in ends else COVERED
                yield self._label(place.name, (x, y), _PORT, self.size.lettering, worst)
        if self.contents.beyond:
            spot = self.project(self.contents.ahead[-1])
            yield self._label(f"to {self.contents.beyond}", spot, _ASIDE, self.size.lettering)

    def _waypoint_names(self) -> Iterator[str]:
        for place in self.contents.places:
            if not place.port:
                spot = self.project(place.spot)
                yield self._label(place.name, spot, _ASIDE, self.size.lettering - 1, worst=1)

    def _badges(self) -> Iterator[tuple[Mark, Spot | None]]:
        """The gravest choose first, then the newest. A pip that another would hide is left out."""
        marks = sorted(self.contents.marks, key=lambda mark: (mark.sign not in GRAVE, -mark.day))
        pips = set()
        for mark in marks:
            x, y = self.project(mark.spot)
            if (cell := (x // 4, y // 4)) in pips:
                continue
            berth = self._berth(x, y, may_shift=mark.sign in GRAVE or not self.crowded)
            if berth is None:
                pips.add(cell)
            yield mark, berth

    def _berth(self, x: float, y: float, may_shift: bool) -> Spot | None:
        """Where a badge can lie: on the track, or near it, or else nowhere."""
        radius = symbols.BADGE_RADIUS * self.size.signs + 1
        if self.room.cost(box := around((x, y), radius)) >= COVERED:
            if not may_shift:
                return None
            box, cost = self.room.best(
                around((x + east * reach, y + south * reach), radius)
                for reach in (2.4 * radius, 4.6 * radius)
                for east, south in _SIDES
            )
            if cost >= COVERED:
                return None
        self.room.take(box)
        return box[0] + radius, box[1] + radius

    def _mark(self, mark: Mark, berth: Spot | None) -> str:
        sign = mark.sign if mark.sign in symbols.BADGES else "other"
        drawn = f"<title>Day {mark.day}: {plain(mark.name)}</title>"
        if berth is None:
            drawn += at(self.project(mark.spot), symbols.PIPS[sign])
        else:
            drawn += at(berth, symbols.BADGES[sign], scale=self.size.signs)
        if berth and self.size is not background.SMALL and (sign in GRAVE or not self.crowded):
            named = self.size is background.WIDE and sign != "port"
            words = f"Day {mark.day}, {mark.name}" if named else f"Day {mark.day}"
            drawn += self._label(words, berth, _ASIDE, self.size.lettering - 1, 1, gaps=(14,))
        if self.base is None:
            return f"<g>{drawn}</g>"
        # The keyboard has the list beneath the chart, and the log itself.
        return f'<a href="{plain(mark.link(self.base))}" tabindex="-1">{drawn}</a>'

    def _label(
        self,
        words: str,
        spot: Spot,
        pen: str,
        lettering: float,
        worst: float = math.inf,
        gaps: tuple[int, ...] = (11, 19, 30),
    ) -> str:
        """Nothing, if the best place for it would hide `worst` or more."""
        if len(words) > self.size.longest_name:
            words = words[: self.size.longest_name - 1].rstrip() + "…"
        across, down = breadth(words, lettering) / 2, lettering / 2 + 1
        left, _, right, _ = self.room.inside

        def beside(east: int, south: int, gap: float) -> Box:
            gap *= 0.75 if east and south else 1
            x = spot[0] + east * (gap + across)
            x = max(left + across + 1, min(right - across - 1, x))
            return around((x, spot[1] + south * (gap + down)), across, down)

        box, cost = self.room.best(beside(*side, gap) for gap in gaps for side in _SIDES)
        if cost >= worst:
            return ""
        self.room.take(box)
        # Set from the end nearest the thing, so that a narrow font leaves no gap beside it.
        if box[0] >= spot[0]:
            return text(words, box[0], box[3] - 4, lettering, pen, "start")
        if box[2] <= spot[0]:
            return text(words, box[2], box[3] - 4, lettering, pen, "end")
        return text(words, box[0] + across, box[3] - 4, lettering, pen)


def _thinned(spots: list[Spot], least_gap: float) -> list[Spot]:
    kept = spots[:1]
    for spot in spots[1:]:
        if math.dist(spot, kept[-1]) >= least_gap:
            kept.append(spot)
    return kept


def _lies_between(spot: Spot, start: Spot, end: Spot) -> bool:
    return math.dist(start, spot) + math.dist(spot, end) - math.dist(start, end) < 0.05
