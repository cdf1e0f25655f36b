"""A chart's sea or map, signs, labels and scale, as static/js/chart.js reads them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from charts import background, symbols
from charts.background import Size
from charts.fog import Fog
from charts.frames import Frame
from charts.label_layout import COVERED, Box, LabelLayout, around
from charts.pens import Spot, at, breadth, path, pen, picture, pinned, plain, text, through
from charts.projection import BORDER, Projection

BOLD = pen(fill="ink", stroke="paper", width=3.5, paint_order="stroke", font_weight=600)
ASIDE = pen(fill="muted", stroke="paper", width=3.5, paint_order="stroke", font_style="italic")
_RING = pen(stroke="muted", stroke_dasharray="2 4")
_WAY = pen(stroke="warn", stroke_dasharray="2 4")
# Beside a thing first, then above and below, then at its corners.
SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


@dataclass(frozen=True, slots=True)
class Sign:
    """A named point, in the chart's miles. A click on it picks that very point."""

    name: str
    spot: Spot
    # SVG, drawn about the origin. It goes into the page as it is.
    symbol: str
    # If given, a ring of so many miles is drawn around it.
    radius: float = 0
    # What the GM's bridge offers when it is clicked: a label, and the address of a dialog.
    dialog: tuple[str, str] | None = None
    # For a ship, the line that she is to sail.
    way: tuple[Spot, ...] = ()
    name_pen: str = BOLD
    # Its name is only for the reader who zooms in.
    is_minor: bool = False


class Canvas:
    """`base` is the path of map.jpg and land.svg, or None for a file that must stand alone."""

    def __init__(
        self, size: Size, project: Projection, frame: Frame | None, base: str | None
    ) -> None:
        self.size, self.project, self.frame, self.base = size, project, frame, base
        self.layout = LabelLayout(size.width, size.height, BORDER + 2)
        self.pictured = frame is not None and bool(frame.map.image)
        self.drawn = frame is not None and not (self.pictured or frame.map.is_blank)
        self._rose = ""
        if size.fills:
            # The page's controls lie over its top corners.
            self.layout.take((0, 0, 330, 64))
            self.layout.take((size.width - 230, 0, size.width, 50))
            self.layout.take((size.width - 50, 0, size.width, 150))

    def ground(self, fog: Fog | None = None) -> tuple[str, str]:
        """What stays still beneath everything, and what moves with the view."""
        size, project = self.size, self.project
        if self.frame and self.pictured:
            image = background.own_map(size, project, self.frame, self.base, fog)
            return background.blank(size), image
        rose = background.place_rose(size, self.layout)
        self._rose = at(rose, symbols.ROSE, scale=size.rose)
        land = (
            self.frame and self.drawn and background.land(size, project, self.frame, self.base, fog)
        )
        return background.open_sea(size, project, rose), land or ""

    def sign(self, sign: Sign) -> str:
        x, y = spot = self.project(sign.spot)
        drawn = at(spot, f"<title>{plain(sign.name)}</title>{sign.symbol}")
        if self._in_view(spot):
            self.layout.take(around(spot, 6))
        if self.base is not None:
            point = f"{sign.spot[0]:.10g}, {sign.spot[1]:.10g}"
            about = f'data-point="{point}" data-name="{plain(sign.name)}"'
            if sign.dialog:
                about += ' data-label="{}" data-dialog="{}"'.format(*map(plain, sign.dialog))
            drawn = f"<g {about}>{drawn}</g>"
        radius = sign.radius * self.project.scale
        ring = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {_RING}/>' if radius else ""
        way = path(through(map(self.project, sign.way)), _WAY) if sign.way else ""
        return ring + way + pinned(spot, drawn)

    def name(self, sign: Sign) -> str:
        """A name that finds no space is still drawn, for the reader who zooms in or pans to it."""
        x, y = spot = self.project(sign.spot)
        lettering, ink = self.size.lettering - 1, sign.name_pen
        is_named = self._in_view(spot) and not sign.is_minor
        if is_named and (label := self.label(sign.name, spot, ink, lettering, COVERED)):
            return pinned(spot, label)
        if self.base is None:
            return ""
        label = text(self._short(sign.name), x + 10, y + 4, lettering, ink, "start")
        return pinned(spot, f'<g class="crowded" visibility="hidden">{label}</g>')

    def label(
        self,
        words: str,
        spot: Spot,
        pen: str,
        lettering: float,
        worst: float = math.inf,
        gaps: tuple[int, ...] = (11, 19, 30),
    ) -> str:
        """Nothing, if the best position for it would hide `worst` or more."""
        words = self._short(words)
        across, down = breadth(words, lettering) / 2, lettering / 2 + 1
        left, _, right, _ = self.layout.inside

        def beside(east: int, south: int, gap: float) -> Box:
            gap *= 0.75 if east and south else 1
            x = spot[0] + east * (gap + across)
            x = max(left + across + 1, min(right - across - 1, x))
            return around((x, spot[1] + south * (gap + down)), across, down)

        box, cost = self.layout.best(beside(*side, gap) for gap in gaps for side in SIDES)
        if cost >= worst:
            return ""
        self.layout.take(box)
        # Set from the end nearest the thing, so that a narrow font leaves no gap beside it.
        if box[0] >= spot[0]:
            return text(words, box[0], box[3] - 4, lettering, pen, "start")
        if box[2] <= spot[0]:
            return text(words, box[2], box[3] - 4, lettering, pen, "end")
        return text(words, box[0] + across, box[3] - 4, lettering, pen)

    def picture(self, beneath: str, moving: Iterable[str], scale: str, says: str) -> str:
        size = self.size
        return picture(
            [
                beneath,
                '<g class="world">',
                *moving,
                "</g>",
                self._rose,
                scale,
                "" if size.fills else background.border(size),
            ],
            size.width,
            size.height,
            look=f"{size.name} on-map" if self.pictured else size.name,
            says=says,
            role="img" if self.base is None else "group",
            more="" if self.base is None else self._geometry(),
        )

    def _geometry(self) -> str:
        """What the script needs to turn a click into miles and pixels."""
        project, frame = self.project, self.frame
        origin = f"{project.x:.10g} {project.y:.10g} {project.scale:.10g}"
        start = f"{frame.x} {frame.y} {frame.miles_per_pixel}" if frame else "0 0 1"
        subject = plain(f"{self.base} {frame.map.pk if frame else ''}")
        return f' data-origin="{origin}" data-placing="{start}" data-subject="{subject}"'

    def shows(self, sign: Sign) -> bool:
        return self._in_view(self.project(sign.spot), sign.radius * self.project.scale)

    def _in_view(self, spot: Spot, spare: float = 0) -> bool:
        size = self.size
        return -spare <= spot[0] <= size.width + spare and -spare <= spot[1] <= size.height + spare

    def _short(self, words: str) -> str:
        most = self.size.longest_name
        return words if len(words) <= most else words[: most - 1].rstrip() + "…"
