from hazards.engine.commands import CallOff
from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from tests.routes.world import after
from voyages.models import Voyage


def archived(world):
    world.use_voyage(Voyage.objects.get(archived_at__isnull=False))


ROUTES = [
    pages("campaign campaign-archive ship-story", ITS_GMS),
    pages("players-story", ITS_PLAYERS),
    form("voyage-archive", ITS_GMS, on="bridge", given=after(CallOff())),
    form("voyage-bring-back", ITS_GMS, on="campaign-archive", given=archived),
]
