from hazards.engine.state import Options
from ships.services import fit_out
from tests.routes.table import AN_OFFICERS_PLAYER, ITS_GMS, form
from tests.routes.world import signed_out
from tests.voyages.sailing import hazard, order, put_to_sea


def all_players(world):
    ship = fit_out(campaign=world.campaign, name="Tern", preset="sailing-ship")
    ship.officers.update(is_player=True)
    terms = {"rules": "open-muster", "options": Options(sailing="wind")}
    world.use_voyage(put_to_sea(world.campaign, ship=ship, **terms))


def on_a_phone(world):
    all_players(world)
    signed_out(world)


def at_a_muster(world):
    on_a_phone(world)
    order(world.voyage, hazard("conflict"))
    world.use_officer(world.ship.officers.get(key="surgeon"))


PHONE = {"on": "players-campaign", "given": on_a_phone}

ROUTES = [
    form("standing-jobs", ITS_GMS, {"job_cook": "lookout"}, given=all_players),
    form("players-job", AN_OFFICERS_PLAYER, {"job": "lookout"}, **PHONE),
    form("players-advise", AN_OFFICERS_PLAYER, {"choice": "reef"}, **PHONE),
    form("players-volunteer", AN_OFFICERS_PLAYER, on="players-campaign", given=at_a_muster),
]
