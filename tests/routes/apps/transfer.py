from pathlib import Path

from tests.routes.table import ANY_GM, ITS_GMS, form, pages

EXPORT = min((Path(__file__).parents[2] / "fixtures").glob("database-*/export.json"))

ROUTES = [
    pages("campaign-export", ITS_GMS),
    form("campaign-import", ANY_GM, {"file": ("export.json", EXPORT.read_bytes())}, {}),
]
