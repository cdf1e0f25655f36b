from hazards.engine.commands import Appoint
from tests.routes.apps.people import all_players, on_a_phone
from tests.routes.table import AN_OFFICERS_PLAYER, ITS_GMS, form, pages
from tests.routes.world import signed_out
from tests.voyages.sailing import hazard, order
from voyages.models.table import Question
from voyages.services.table import ask


def asked(world):
    all_players(world)
    ask(voyage=world.voyage, revision=None, question=Question("Pay?", ["Aye", "No"]))


def voting(world):
    asked(world)
    signed_out(world)


def short_of_an_officer(world):
    on_a_phone(world)
    order(world.voyage, Appoint(post="quartermaster"))
    order(world.voyage, hazard("fog"))


PHONE = {"on": "players-campaign"}

ROUTES = [
    pages("players-screen", {"shared link"}),
    form("ask-table", ITS_GMS, {"kind": "sail"}, given=all_players),
    form("ask-table", ITS_GMS, {"kind": "skill", "skill": "Nature"}, given=all_players),
    form("decide", ITS_GMS, {"option": "1"}, on="bridge", given=asked),
    form("players-vote", AN_OFFICERS_PLAYER, {"option": "1"}, given=voting, **PHONE),
    form("players-point", AN_OFFICERS_PLAYER, {"spot": "3, 4"}, given=on_a_phone, **PHONE),
    form("players-stand-in", AN_OFFICERS_PLAYER, given=short_of_an_officer, **PHONE),
]
