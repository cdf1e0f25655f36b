from hazards.engine.commands import Buy, SetOptions
from hazards.engine.state import Options
from ports.prices import field_name
from tests.company.fleet import capture, fresh
from tests.routes.table import ITS_GMS, form, pages
from tests.routes.world import RAMMED, at_sea
from voyages.services.places import save_place


def ashore(world):
    trading = SetOptions(options=Options(ports=True, cargo=True))
    at_sea(world, trading, RAMMED, Buy(goods="Rum", tons=5))
    map = world.voyage.frame().map
    save_place(map=map, name="Far Harbour", kind="port", spot=(9, 9), knowledge="known")
    save_place(map=map, name="Widow Reef", kind="danger", spot=(90, 9))


def with_a_prize(world):
    ashore(world)
    capture(world.voyage)
    world.use_voyage(fresh(world.voyage))


DEALS = "buy sell show-prices chandler refit buy-component sell-component work talk stay undo"

ROUTES = [
    pages("port", ITS_GMS),
    *(form(f"port-{deal}", ITS_GMS, on="port", given=ashore) for deal in DEALS.split()),
    form("port-sell-prize", ITS_GMS, on="port", given=with_a_prize),
    form("market", ITS_GMS, {field_name("price", "Rum"): "7"}, given=ashore),
]
