from io import BytesIO

from PIL import Image

from tests.routes.table import ITS_GMS, form
from tests.routes.world import at_sea
from voyages.models import Map


def png_for_the_map():
    file = BytesIO()
    Image.new("RGB", (160, 120), "teal").save(file, "PNG")
    return file.getvalue()


def with_no_map(world):
    Map.objects.filter(campaign=world.campaign).delete()


ROUTES = [
    form("campaign-places", ITS_GMS, given=with_no_map),
    form("map-places", ITS_GMS, {"name": "Gull Rock", "spot": "30, 40"}),
    form("place", ITS_GMS, {"secret": "Smugglers"}),
    form("place-remove", ITS_GMS, on="place"),
    form("map-show", ITS_GMS, {"extent": "explored"}, on="map-places"),
    form("map-repaint", ITS_GMS, {"image": ("sea.png", png_for_the_map())}, on="map-places"),
    form("map-ship", ITS_GMS, on="map-places", given=at_sea),
]
