from io import BytesIO

from PIL import Image

from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from tests.routes.world import at_sea

PNG = BytesIO()
Image.new("RGB", (160, 120), "teal").save(PNG, "PNG")

ROUTES = [
    pages("campaign-map-image voyage-map", ITS_GMS),
    pages("players-voyage-map", ITS_PLAYERS),
    form("campaign-charts", ITS_GMS, {"do": "upload", "image": ("sea.png", PNG.getvalue())}),
    form("campaign-charts", ITS_GMS, {"do": "port", "name": "Holm"}),
    form("campaign-charts", ITS_GMS, {"forget": "Grey Quay"}),
    form("campaign-map", ITS_GMS, {"do": "remove"}),
    form("voyage-chart", ITS_GMS, {"hide": ""}),
    form("voyage-route", ITS_GMS, {"do": "save"}, given=at_sea),
]
