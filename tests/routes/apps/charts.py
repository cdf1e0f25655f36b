from io import BytesIO

from PIL import Image

from campaigns.services import create_campaign
from hazards.engine.route import TypedLeg
from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from tests.routes.world import after, at_sea
from tests.voyages.sailing import QUIET
from voyages.models import Voyage
from voyages.services.lanes import draw_lane
from voyages.services.places import save_place

PNG = BytesIO()
Image.new("RGB", (160, 120), "teal").save(PNG, "PNG")


def with_no_map(world):
    world.ids["campaign_id"] = create_campaign(gm=world.gm, name="New waters").pk


def alone_at_sea(world):
    Voyage.objects.update(ended=True)
    at_sea(world)


def in_a_port(world):
    at_sea(world, QUIET, QUIET, legs=[TypedLeg("Holm", 130, port=True), TypedLeg("Far", 900)])


def with_two_ports(world):
    """On the chart of a ship at sea, with a lane between them and a third port."""
    at_sea(world)
    map = world.voyage.frame().map
    x, y = world.voyage.frame().pixels(0, 0)
    ports = [
        save_place(map=map, name=name, kind="port", spot=(x + n, y + 40), knowledge="known")
        for n, name in ((0, "Ash"), (20, "Birch"), (40, "Cedar"))
    ]
    lane = draw_lane(map=map, start=ports[0], end=ports[1], knowledge="hidden")
    world.ids |= {"map_id": map.pk, "lane_id": lane.pk}


PICTURE = {"image": ("sea.png", PNG.getvalue())}
LANE = {"start_spot": "0, 0", "end_spot": "9999, 9999"}
ROUTES = [
    pages("campaign-map campaign-map-image voyage-chart voyage-map", ITS_GMS),
    pages("campaign-land voyage-land", ITS_GMS),
    pages("players-voyage-map players-land", ITS_PLAYERS),
    form("campaign-charts", ITS_GMS, {"do": "upload"} | PICTURE),
    form("campaign-charts", ITS_GMS, {"do": "blank"}, given=with_no_map),
    form("map-places", ITS_GMS, {"name": "Gull Rock", "spot": "30, 40"}),
    form("place", ITS_GMS, {"secret": "Smugglers"}),
    form("voyage-place", ITS_GMS, {"name": "Gull Rock", "spot": "30, 40"}),
    form("voyage-edit-place", ITS_GMS, {"secret": "Smugglers"}),
    form("place-remove", ITS_GMS, on="place"),
    form("map-lanes", ITS_GMS, LANE, on="campaign-map", given=with_two_ports),
    form("lane-tell", ITS_GMS, {"knowledge": "known"}, on="campaign-map", given=with_two_ports),
    form("lane-remove", ITS_GMS, on="campaign-map", given=with_two_ports),
    form("cruise", ITS_GMS, given=with_two_ports),
    form("order-encounter", ITS_GMS, on="bridge", given=after(QUIET)),
    form("map-show", ITS_GMS, {"shown": "explored"}, on="campaign-map"),
    form("map-waters", ITS_GMS, {"waters": "northern"}, on="campaign-map"),
    form("map-scale", ITS_GMS, {"miles": "1600"}, on="campaign-map"),
    form("map-repaint", ITS_GMS, PICTURE, on="campaign-map"),
    form("map-ship", ITS_GMS, {"spot": "5, 5"}, on="campaign-map", given=alone_at_sea),
    form("map-remove", ITS_GMS, on="campaign-map"),
    form("voyage-route", ITS_GMS, {"compass": "W"}, given=at_sea),
    form("order-end-here", ITS_GMS, on="bridge", given=in_a_port),
]
