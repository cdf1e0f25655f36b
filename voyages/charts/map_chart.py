"""A campaign's map and what is marked on it, with no voyage."""

from django.urls import reverse

from voyages.charts import background, layers
from voyages.charts.background import Size
from voyages.charts.canvas import Canvas
from voyages.charts.layers import Scene, Sign
from voyages.charts.pens import Spot
from voyages.charts.projection import Projection, fit
from voyages.models import Map, Placing

# At least this many miles of open sea are shown around everything, so that there is some to click.
LEAST_SEA_ROOM = 100


def map_charts(map: Map) -> list[str]:
    """For a wide page and a narrow one. Its miles are counted from the map's top left corner."""
    placing = Placing(map=map, x=0, y=0, miles_per_pixel=map.miles_per_pixel or 1)
    signs = marked_on(Scene(None, placing))
    return [_draw(placing, signs, size) for size in background.FULL_SIZES]


def marked_on(scene: Scene) -> list[Sign]:
    """For the GM's pages: the map's kept ports, and what other apps add."""
    ports, added = [], layers.signs(scene)
    if placing := scene.placing:
        ports = [Sign(port.name, placing.miles(*port.spot)) for port in placing.map.ports.all()]
    names = {sign.name for sign in added}
    return [*(port for port in ports if port.name not in names), *added]


def base_of(map: Map) -> str:
    return reverse("campaign-map", args=[map.campaign_id, map.pk])


def overview(size: Size, placing: Placing | None, spots: list[Spot]) -> Projection:
    """The whole of a map, or else the sea around these spots."""
    if placing and not placing.map.is_blank:
        corners = [placing.miles(0, 0), placing.miles(placing.map.width, placing.map.height)]
        return fit([*corners, *spots], size.width, size.height, background.BORDER, None, least=0)
    easts, norths = zip(*spots, strict=True)
    spare = max(LEAST_SEA_ROOM, (max(easts) - min(easts)) / 5, (max(norths) - min(norths)) / 5)
    corners = [(min(easts) - spare, min(norths) - spare), (max(easts) + spare, max(norths) + spare)]
    return fit(corners, size.width, size.height, background.BORDER, None)


def _draw(placing: Placing, signs: list[Sign], size: Size) -> str:
    map = placing.map
    spots = [sign.spot for sign in signs] or [placing.miles(map.width / 2, map.height / 2)]
    canvas = Canvas(size, overview(size, placing, spots), placing, base_of(map))
    drawn = [canvas.sign(sign) for sign in signs]
    scale = background.scale_bar(size, canvas.project, canvas.layout) if map.miles_per_pixel else ""
    beneath, image = canvas.ground()
    return canvas.picture(
        beneath, [image, *drawn, *(canvas.name(s) for s in signs)], scale, map.name
    )
