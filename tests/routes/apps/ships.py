from hazards.engine.commands import CallOff
from ships.models import Ship
from ships.services import archive
from tests.routes.table import ITS_GMS, form, pages
from tests.routes.world import RAMMED, after, in_harbour

ROSTER = {"file": ("crew.csv", b"Name,Post\nOda Varn,Cook\n")}
SHIP = {"text": '{"name": "Gull", "vehicleType": "SHIP", "pace": 4, "hull": {"ac": 15, "hp": 90}}'}


def archived(world):
    in_harbour(world)
    archive(ship=world.ship)


def lost(world):
    in_harbour(world)
    Ship.objects.filter(pk=world.ship.pk).update(fate="lost")


def only_in_harbour(world):
    in_harbour(world)
    world.campaign.ships.exclude(pk=world.ship.pk).update(archived_at="2020-01-01T00:00Z")


def without_a_link(world):
    world.ids["officer_id"] = world.ship.officers.filter(aboard=True, link=None).first().pk


ROUTES = [
    pages("ship officer-links", ITS_GMS),
    form("ship-new", ITS_GMS, {"name": "Gull"}),
    form("ship-import", ITS_GMS, SHIP, {}),
    form("ship-import", ITS_GMS, ROSTER, {}, given=only_in_harbour),
    form("ship-edit", ITS_GMS, {"name": "Gull"}, given=in_harbour),
    form("ship-repair", ITS_GMS, on="ship", given=after(RAMMED, CallOff())),
    form("ship-recover", ITS_GMS, on="ship", given=lost),
    form("ship-archive", ITS_GMS, on="ship", given=in_harbour),
    form("ship-bring-back", ITS_GMS, on="ship", given=archived),
    form("ship-delete", ITS_GMS, on="ship", given=in_harbour),
    form("component-new", ITS_GMS, {"name": "Ram", "max_hp": 50}, given=in_harbour),
    form("component", ITS_GMS, {"name": "Ram"}, given=in_harbour),
    form("component-remove", ITS_GMS, on="component", given=in_harbour),
    form("officer-new", ITS_GMS, {"name": "Oda Varn"}, given=in_harbour),
    form("officer", ITS_GMS, {"name": "Oda Varn"}, given=in_harbour),
    form("officer-ashore", ITS_GMS, on="officer", given=in_harbour),
    form("officer-delete", ITS_GMS, on="officer", given=in_harbour),
    form("officer-link-give", ITS_GMS, on="officer-links", given=without_a_link),
    form("officer-link-replace", ITS_GMS, on="officer-links"),
]
