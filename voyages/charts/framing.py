"""How much of the sea a live chart shows."""

from charts.background import Size
from charts.pens import Spot
from charts.projection import LEAST_SEA_ROOM, Projection, fit, with_sea_room
from voyages.charts.contents import ChartContents


def framed(shown: ChartContents, size: Size) -> Projection:
    """Her way and the waters round it. It draws back only for a pointer that is out of view."""
    # On a covered map the way ahead is blank paper, and would shrink what they have seen to a dot.
    way = [*shown.track, *shown.rings] if shown.fog else [*shown.track, *shown.ahead]
    view, inset = _around(way, shown, size), size.margin / 3

    def is_in_view(spot: Spot) -> bool:
        x, y = view(spot)
        return inset <= x <= size.width - inset and inset <= y <= size.height - inset

    beyond = [spot for spot in shown.pointed if not is_in_view(spot)]
    return _around([*way, *beyond], shown, size) if beyond else view


def _around(spots: list[Spot], shown: ChartContents, size: Size) -> Projection:
    if shown.frame is None:
        return fit(spots, size.width, size.height, size.margin, None)
    if shown.fog:
        return fit(spots, size.width, size.height, size.height / 4, shown.frame, LEAST_SEA_ROOM)
    return with_sea_room(spots, size.width, size.height, shown.frame)
