from hazards.engine.commands import Incident
from tests.routes.table import ANY_GM, ITS_GMS, form, pages
from tests.routes.world import after, at_sea, in_harbour
from tests.voyages.sailing import QUIET, hazard, resolve
from voyages.services.undo import undo

PASSAGE = {"origin": "Holm", "destination": "Far Skerry", "miles": 300, "bearing": "NE"}


def in_mutiny(world):
    at_sea(world, Incident(title="Short pay", quality=-12), hazard("conflict"))
    while world.voyage.status != "mutiny":
        resolve(world.voyage, 1)


def with_a_day_undone(world):
    at_sea(world, QUIET)
    undo(voyage=world.voyage, revision=world.voyage.revision)


def with_no_campaigns(world):
    world.gm.campaigns.clear()


ROUTES = [
    pages("shortcuts", ANY_GM),
    pages("bridge voyage-rules", ITS_GMS),
    form("demo", ANY_GM, on="home", given=with_no_campaigns),
    form("voyage-new", ITS_GMS, PASSAGE, given=in_harbour),
    form("voyage-outlook", ITS_GMS, PASSAGE, on="voyage-new", given=in_harbour, writes=False),
    form(
        "quick-hazard", ITS_GMS, {"hazard": "standard conflict", "dc": 1}, {}, {}, given=in_harbour
    ),
    form("order-day", ITS_GMS, on="bridge", given=at_sea),
    form("order-anchor", ITS_GMS, {"place": "Gull Rock", "days": 2}, given=after(QUIET)),
    form("order-incident", ITS_GMS, {"headline": "Rammed", "damage": "30"}),
    form("order-appoint", ITS_GMS, {"name": "Oda Varn"}, given=at_sea),
    form("order-amend", ITS_GMS, {"name": "Oda Varn"}, given=at_sea),
    form("order-depose", ITS_GMS, {"name": "Oda Varn"}, given=in_mutiny),
    form("order-word", ITS_GMS, on="bridge", given=in_mutiny),
    form("order-call-off", ITS_GMS, given=at_sea),
    form("order-options", ITS_GMS, {"half_rations": "on"}, given=at_sea),
    form("order-port-day", ITS_GMS, on="bridge", given=at_sea),
    form("sail-on", ITS_GMS, {"days": 2}, on="bridge", given=at_sea),
    form("undo", ITS_GMS, on="bridge"),
    form("redo", ITS_GMS, on="bridge", given=with_a_day_undone),
    form("mark-call", ITS_GMS, on="bridge"),
    form("step-back", ITS_GMS, on="bridge"),
    form("reveal", ITS_GMS, on="bridge?show=all"),
    form("strike-entry", ITS_GMS, on="bridge?show=all"),
    form("day-rewrite", ITS_GMS, {"story": "A fair start."}),
    form("day-notes", ITS_GMS, {"public": "A fair start."}),
    form("voyage-table", ITS_GMS, {"hide_quality": "on"}, given=at_sea),
    form("voyage-adopt", ITS_GMS, {"rules": "open-muster"}, given=at_sea),
]
