"""How much of the sea a live chart shows."""

from charts.background import Size
from charts.pens import Spot
from charts.projection import Projection, fit, with_sea_room
from voyages.charts.contents import ChartContents


def framed(shown: ChartContents, size: Size) -> Projection:
    """Her way and the waters round it. It draws back only for a pointer that is out of view."""
    way = [*shown.track, *shown.ahead]
    view, inset = _around(way, shown, size), size.margin / 3

    def is_in_view(spot: Spot) -> bool:
        x, y = view(spot)
        return inset <= x <= size.width - inset and inset <= y <= size.height - inset

    beyond = [spot for spot in shown.pointed if not is_in_view(spot)]
    return _around([*way, *beyond], shown, size) if beyond else view


def _around(spots: list[Spot], shown: ChartContents, size: Size) -> Projection:
    if shown.frame is None:
        return fit(spots, size.width, size.height, size.margin, None)
    return with_sea_room(spots, size.width, size.height, shown.frame)
