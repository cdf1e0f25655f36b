from aims.models import Counter
from tests.routes.table import ITS_GMS, form, pages
from tests.routes.world import at_sea

ROUTES = [
    pages("voyage-plans", ITS_GMS),
    form("plan-new", ITS_GMS, {"day": 9, "note": "A sail."}),
    form("aim-new", ITS_GMS, {"name": "Find the wreck", "days": 5}, given=at_sea),
    form("aim", ITS_GMS, {"days": 5}),
    form("counter-new", ITS_GMS, {"name": "Plague"}),
    form("counter", ITS_GMS, {"top": 8}),
    form(
        "stake-press", ITS_GMS, {"up": lambda: Counter.objects.get().pk}, on="bridge", given=at_sea
    ),
    form("drop-plan", ITS_GMS, on="voyage-plans"),
]
