from hazards.engine.commands import GiveChase, Meet
from tests.chase.sails import MARIGOLD
from tests.routes.table import AN_OFFICERS_PLAYER, ITS_GMS, form
from tests.routes.world import after, at_sea, signed_out

HAILED, CHASING = Meet(ship=MARIGOLD, response="hail"), GiveChase(aim="catch", ship=MARIGOLD)


def on_the_bosuns_phone(world):
    at_sea(world, CHASING)
    world.use_officer(world.ship.officers.get(key="bosun"))
    signed_out(world)


ROUTES = [
    form("order-chase", ITS_GMS, on="bridge", given=after(HAILED)),
    form("order-speak", ITS_GMS, on="bridge", given=after(HAILED)),
    form("order-round", ITS_GMS, on="bridge", given=after(CHASING)),
    form("order-end-chase", ITS_GMS, given=after(CHASING)),
    form("players-gambit", AN_OFFICERS_PLAYER, on="players-campaign", given=on_the_bosuns_phone),
]
