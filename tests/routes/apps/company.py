from hazards.engine.commands import EndWreck, Incident
from hazards.engine.dice import Dice
from tests.company.fleet import capture, flagship, fresh, order
from tests.routes.table import ITS_GMS, form
from tests.routes.world import at_sea


def with_a_prize(world):
    at_sea(world)
    capture(world.voyage)
    world.use_voyage(fresh(world.voyage))


def a_prize_lost(world):
    prize = capture(flagship(world.campaign))
    order(prize, Incident(title="Holed", damage=Dice.parse("900")))
    order(prize, EndWreck(outcome="lost"))
    world.use_voyage(fresh(prize))


ROUTES = [
    form("take-prize", ITS_GMS, {"name": "Gull", "hands": "5"}, given=at_sea),
    form("pass-across", ITS_GMS, {"hands": "2"}, given=with_a_prize),
    form("survivors", ITS_GMS, given=a_prize_lost),
    form("in-company", ITS_GMS, given=with_a_prize),
]
