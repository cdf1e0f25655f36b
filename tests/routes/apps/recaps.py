from recaps.models import Chapter
from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from tests.routes.world import at_sea


def with_a_note(world):
    Chapter.objects.update(next_time="The cook is a spy", pinned=True)


ROUTES = [
    pages("campaign-chapters chapter-picture chapter-png recap-md", ITS_GMS),
    pages("players-recaps players-picture players-recap-md", ITS_PLAYERS),
    form("session-end", ITS_GMS, on="campaign", given=at_sea),
    form("session-end", ITS_GMS, on="bridge", given=at_sea),
    form("chapter", ITS_GMS, {"title": "Pirates", "next_time": "The cook is a spy"}),
    form("session-reopen", ITS_GMS, on="chapter"),
    form("note-unpin", ITS_GMS, on="bridge", given=with_a_note),
]
