from hazards.engine.commands import Buy, SetOptions
from hazards.engine.state import Options
from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from tests.routes.world import at_sea


def laden(world):
    at_sea(world, SetOptions(options=Options(ports=True, cargo=True)), Buy(goods="Rum", tons=5))


ROUTES = [
    pages("ship-hold ship-books ship-books-csv", ITS_GMS),
    pages("players-prices players-books players-books-csv", ITS_PLAYERS),
    form("cargo-reckoning", ITS_GMS, on="cargo-deal", given=laden, writes=False),
    form("share-reckoning", ITS_GMS, on="share-out", given=laden, writes=False),
    form("cargo-deal", ITS_GMS, {"goods": "Sugar", "tons": "4"}, given=laden),
    form("share-out", ITS_GMS, {"amount": "900"}, given=laden),
    form("lot", ITS_GMS, {"goods": "Tea", "tons": "2"}, given=laden),
]
