from tests.routes.table import ITS_GMS, form

ROUTES = [
    form("voyage-other-ship", ITS_GMS, {"at": "20, 20"}),
    form("voyage-other-ship-edit", ITS_GMS, {"task": "hunt"}),
    form("map-other-ship", ITS_GMS, {"at": "20, 20"}),
    form("map-other-ship-edit", ITS_GMS, {"task": "hunt"}),
]
