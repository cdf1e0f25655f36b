from tests.routes.table import ITS_GMS, form, pages
from voyages.jobs.services import cancel


def cancelled(world):
    cancel(job=world.forecast)


ROUTES = [
    pages("forecast-watch", ITS_GMS),
    form("voyage-forecast", ITS_GMS, {"runs": 200}, given=cancelled),
    form("forecast-cancel", ITS_GMS, on="voyage-forecast"),
    form("forecast-retry", ITS_GMS, on="voyage-forecast", given=cancelled),
]
