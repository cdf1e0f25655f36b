from hazards.engine.commands import GiveChase, Meet
from tests.chase.sails import MARIGOLD
from tests.company.fleet import flagship, fresh, order
from tests.routes.table import AN_OFFICERS_PLAYER, ITS_GMS, form
from tests.routes.world import signed_out

HAILED, CHASING = Meet(ship=MARIGOLD, response="hail"), GiveChase(aim="catch", ship=MARIGOLD)


def after(command):
    def given(world):
        order(voyage := flagship(world.campaign), command)
        world.use_voyage(fresh(voyage))

    return given


def on_the_bosuns_phone(world):
    after(CHASING)(world)
    world.use_officer(world.ship.officers.get(key="bosun"))
    signed_out(world)


ROUTES = [
    form("order-chase", ITS_GMS, on="bridge", given=after(HAILED)),
    form("order-speak", ITS_GMS, on="bridge", given=after(HAILED)),
    form("order-round", ITS_GMS, on="bridge", given=after(CHASING)),
    form("order-end-chase", ITS_GMS, given=after(CHASING)),
    form("players-gambit", AN_OFFICERS_PLAYER, on="players-campaign", given=on_the_bosuns_phone),
]
