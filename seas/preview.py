"""The GM's chart of a sea that is not stored."""

from charts import background, coast, symbols
from charts.canvas import Canvas, Sign
from charts.frames import Frame
from charts.models import Map
from charts.projection import BORDER, fit
from seas.sea import Sea


def charts(sea: Sea) -> list[str]:
    """For a wide page and a narrow one."""
    map = Map(name=sea.name, width=sea.width, height=sea.height)
    frame = Frame(map, 0, 0, sea.miles_per_pixel)
    signs = [
        Sign(
            site.name,
            frame.miles(*site.spot),
            symbols.UNKNOWN * (site.knowledge != "known") + symbols.PLACES[site.kind],
        )
        for site in sea.sites
    ]
    land = coast.uncovered(sea.land.shape, sea.width, sea.height)
    return [_draw(frame, land, signs, size) for size in background.FULL_SIZES]


def _draw(frame: Frame, land: coast.CoastDrawing, signs: list[Sign], size: background.Size) -> str:
    corners = [(0.0, 0.0), frame.miles(frame.map.width, frame.map.height)]
    project = fit(corners, size.width, size.height, BORDER, None, least=0)
    canvas = Canvas(size, project, None, None)
    drawn = [canvas.sign(sign) for sign in signs]
    scale = background.scale_bar(size, project, canvas.layout)
    beneath, _ = canvas.ground()
    left, top, across, _ = project.map_box(frame)
    shores = coast.standalone(land, left, top, across / frame.map.width, (size.width, size.height))
    names = [canvas.name(sign) for sign in signs]
    return canvas.picture(beneath, [shores, *drawn, *names], scale, frame.map.name)
