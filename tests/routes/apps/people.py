from hazards.engine.commands import Incident
from hazards.engine.state import Options
from ships.services import fit_out
from tests.routes.apps.bridge import in_mutiny
from tests.routes.table import AN_OFFICERS_PLAYER, ITS_GMS, form, pages
from tests.routes.world import after, at_sea, signed_out
from tests.voyages.sailing import hazard, order, put_to_sea

OVERBOARD = Incident(title="A green sea", hands=-2)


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
    form("players-volunteer", AN_OFFICERS_PLAYER, on="players-campaign", given=at_a_muster),
    pages("person", ITS_GMS),
    form("order-mutiny", ITS_GMS, {"fate": "in_irons"}, given=in_mutiny),
    form("order-lost", ITS_GMS, {"people": "cook"}, given=after(OVERBOARD)),
    form("name-a-hand", ITS_GMS, {"name": "Wick"}, given=at_sea),
    form("change-person", ITS_GMS, {"state": "hurt", "loyalty": "-2"}, given=at_sea),
    form(
        "day-faces", ITS_GMS, {"first": "cook", "second": "bosun"}, given=after(hazard("conflict"))
    ),
]
