from tests.routes.table import ITS_GMS, ITS_PLAYERS, form, pages
from voyages.models import Job

FORMATS = ["md", "csv", "json", "html", "foundry"]


def failed(name):
    def given(world):
        world.client.get(world.url(name))
        Job.objects.update(status=Job.Status.FAILED)

    return given


ROUTES = [
    pages("voyage-export", ITS_GMS),
    *(pages(f"export-{format}", ITS_GMS) for format in FORMATS),
    *(pages(f"players-export-{format}", ITS_PLAYERS) for format in FORMATS),
    form("export-pdf", ITS_GMS, given=failed("export-pdf")),
    form("players-export-pdf", ITS_PLAYERS, given=failed("players-export-pdf")),
]
