"""The signs on a chart, each drawn about the origin."""

from charts.pens import INKS, at, path, pen

BADGE_RADIUS = 10

_SIGNS = {
    "fire": "M0-6C1-3 4.5-2 4.5 1.5A4.5 4.5 0 0 1-4.5 1.5C-4.5 0-3.5-1-2.7-2"
    "C-2.3-1-2-.5-1.2-.3C-1.5-2.5-1.3-4.3 0-6Z",
    "storm": "M1.8-6.5-4 1H-.4L-1.8 6.5 4-1H.4Z",
    "fog": "M-5-3.5H3M-3.5 0H5.5M-5 3.5H3",
    "infestation": "M0-4A2.6 4 0 0 0 0 4.5A2.6 4 0 0 0 0-4ZM-2.5 0H-5.5M2.5 0H5.5"
    "M-2-2-4.5-4.5M2-2 4.5-4.5M-2 2.5-4.5 4.5M2 2.5 4.5 4.5",
    "conflict": "M-4.5 4.5 4.5-4.5M4.5 4.5-4.5-4.5M-4.8 1-1 4.8M4.8 1 1 4.8",
    "mutiny": "M-3.5 6V-5.5H5L2.5-2.5 5 .5H-3.5",
    "wrecked": "M-6 3.5H6M-4.5 3.5-5-.5 3.5 3.5M-1 1.3 2.3-5.5M-1-4.5 3.7-2.3",
    "swamped": "M-6-2Q-4.5-5-3-2T0-2 3-2 6-2M-6 3Q-4.5 0-3 3T0 3 3 3 6 3",
    "encounter": "M-6 0Q0-7 6 0Q0 7-6 0ZM0-.8V.8",
    "incident": "M0-5.5 1.5-1.5 5.5 0 1.5 1.5 0 5.5-1.5 1.5-5.5 0-1.5-1.5Z",
    "port": "M0-3V5.5M-2.8-1.3H2.8M-5 1.5Q-4 5.5 0 5.5T5 1.5M0-3A1.4 1.4 0 1 1 .01-3",
    "other": "M0-5V1M0 4.4V4.6",
}
_SIGNS["anchorage"] = _SIGNS["port"]
_SOLID = ("fire", "storm", "incident")
_INKS = {
    "port": "ink",
    "anchorage": "accent",
    "encounter": "accent",
    "incident": "accent",
} | dict.fromkeys(("fire", "mutiny", "wrecked", "swamped"), "danger")


def _badge(sign: str) -> str:
    ink = _INKS.get(sign, "warn")
    ring = f'<circle r="{BADGE_RADIUS}" {pen(fill="paper", stroke=ink, width=1.2)}/>'
    line = pen(stroke=ink, width=1.5, stroke_linecap="round")
    return ring + path(_SIGNS[sign], pen(fill=ink) if sign in _SOLID else line)


BADGES = {sign: _badge(sign) for sign in _SIGNS}
# For a mark that finds no space for its badge.
PIPS = {sign: f'<circle r="2.5" {pen(fill=_INKS.get(sign, "warn"))}/>' for sign in _SIGNS}

HULL = "M0-13C5-7 5.5 2 4 10H-4C-5.5 2-5-7 0-13Z"
SHIP_RADIUS = 15
SHIP = (
    f'<circle r="{SHIP_RADIUS}" {pen(fill="accent", opacity=0.16)}/>'
    + path(HULL, pen(fill="accent", stroke="paper", width=3, paint_order="stroke"))
    + path("M-3 0Q0-4 3 0M-3 5Q0 1 3 5", pen(stroke="paper", width=1.3))
)
PORT = f'<circle r="5.5" {pen(fill="paper", stroke="ink", width=1.4)}/>' + (
    f'<circle r="2.4" {pen(fill="ink")}/>'
)
WAYPOINT = path("M0-4 4 0 0 4-4 0Z", pen(fill="paper", stroke="ink", width=1.2))
ONWARD = path("M0-6 4.5 4 0 1.5-4.5 4Z", pen(fill="muted"))
WAVE = path("M-12 0q3 3 6-1q3 4 6 0q3 4 6 0q3 4 6 1", pen(stroke="faint", opacity=0.55))


def _star(reach: float, waist: float) -> str:
    """Four points, each with a dark half and a light one."""
    r, w = reach, waist
    whole = f"M0-{r} {w}-{w} {r} 0 {w} {w} 0 {r}-{w} {w}-{r} 0-{w}-{w}Z"
    halves = f"M0 0V-{r}L{w}-{w}ZH{r}L{w} {w}ZV{r}L-{w} {w}ZH-{r}L-{w}-{w}Z"
    return path(whole, pen(fill="paper", stroke="faint")) + path(halves, pen(fill="faint"))


ROSE_RADIUS = 50
ROSE = (
    f'<circle r="31" {pen(fill="sea", stroke="faint", width=0.8)}/>'
    f'<circle r="28.5" {pen(stroke="faint", width=4, stroke_dasharray="0.7 4.896")}/>'
    + at((0, 0), _star(27, 4), turn=45)
    + _star(40, 5.5)
    + path("M0-40 5.5-5.5 0 0Z", pen(fill="danger"))
    + path("M-3.5-43V-52L3.5-43V-52", pen(stroke="muted", width=1.4))
)

# By the kind of place.
PLACES = {
    "port": PORT,
    "anchorage": at((0, 0), BADGES["port"], scale=0.75),
    "danger": path("M0-7 7 5H-7Z", pen(fill="paper", stroke="danger", width=1.4))
    + path("M0-2.5V1M0 2.8V3", pen(stroke="danger", width=1.4, stroke_linecap="round")),
    "sight": path(
        "M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2Z", pen(fill="paper", stroke="accent", width=1.4)
    ),
}
# Where a player points.
POINTER = (
    f'<circle class="pointer" r="13" fill="none" stroke="{INKS["danger"]}" stroke-width="1.5"/>'
    f'<circle r="5" {pen(fill="danger", stroke="paper", width=2)}/>'
)
# Around a place on the GM's chart that the players cannot see.
UNKNOWN = f'<circle r="11" {pen(stroke="danger", width=1.2, stroke_dasharray="3 2.5")}/>'
