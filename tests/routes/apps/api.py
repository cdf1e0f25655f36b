from api.services import make_key
from tests.routes.table import A_GMS_KEY, ANY_KEY, ANYONE, ITS_GMS, ITS_KEYS, NOBODY, form, pages

BODIES = {
    "api:answer_a_roll": {"call": "none"},
    "api:log_an_incident": {"title": "Rats"},
    "api:add_a_note": {"text": "Rats."},
    "api:move_a_counter": {"by": 1},
}


def with_a_key(world):
    make_key(campaign=world.campaign, gm=world.gm, name="Bot", for_gm=False)
    world.ids["key_id"] = world.campaign.api_keys.get().pk


ROUTES = [
    form("api-keys", ITS_GMS, {"name": "Bot"}, shown_once=True),
    form("api-key-revoke", ITS_GMS, on="api-keys", given=with_a_key),
    pages("api:openapi-json", ANYONE),
    pages("api:api-root", NOBODY),
    pages("api:list_ships api:list_recaps", ANY_KEY),
    pages("api:read_voyage api:read_log api:list_places api:list_aims", ITS_KEYS),
    pages(" ".join(["api:sail_a_day api:undo_last_order", *BODIES]), A_GMS_KEY),
]
