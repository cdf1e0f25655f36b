from hazards.engine.commands import Incident
from tests.routes.apps.bridge import in_mutiny
from tests.routes.table import ITS_GMS, form, pages
from tests.routes.world import after, at_sea
from tests.voyages.sailing import hazard

OVERBOARD = Incident(title="A green sea", hands=-2)

ROUTES = [
    pages("person", ITS_GMS),
    form("order-fight", ITS_GMS, {"headline": "Kraken", "each_damage_hull": "40"}, given=at_sea),
    form("order-mutiny", ITS_GMS, {"fate": "in_irons"}, given=in_mutiny),
    form("order-lost", ITS_GMS, {"people": "cook"}, given=after(OVERBOARD)),
    form("name-a-hand", ITS_GMS, {"name": "Wick"}, given=at_sea),
    form("change-person", ITS_GMS, {"state": "hurt", "loyalty": "-2"}, given=at_sea),
    form(
        "day-faces", ITS_GMS, {"first": "cook", "second": "bosun"}, given=after(hazard("conflict"))
    ),
]
