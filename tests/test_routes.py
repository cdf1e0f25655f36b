"""Every route, against everybody who might ask for it. The entries are in tests/routes/apps."""

import copy
from itertools import chain

import pytest
from django.db import transaction
from django.test import Client

from campaigns.services import create_campaign
from tests.api.calling import with_key
from tests.conftest import signed_in
from tests.routes.apps.api import BODIES
from tests.routes.table import ANYONE, entries, patterns
from tests.routes.world import World

ENTRIES = entries()
TURNED_AWAY = (401, 403)


def test_no_route_is_missing_from_the_table():
    listed = {name for each in ENTRIES.values() for entry in each for name in entry.names}
    assert sorted(name for name, _ in patterns()) == sorted(listed)


def lets_in(client, url, body=None):
    """An API's route looks for its voyage only once it has a body that it can read."""
    statuses = set()
    posted = {"data": body, "content_type": "application/json"} if body is not None else {}
    for send, sent in ((client.get, {}), (client.post, posted)):
        cookies = copy.deepcopy(client.cookies)
        with transaction.atomic():
            statuses.add(send(url, **sent).status_code)
            transaction.set_rollback(True)
        # Signing out is one of the routes.
        client.cookies = cookies
    assert max(statuses) < 500, url
    return not statuses <= {404, 405, *TURNED_AWAY * url.startswith("/api/")}


@pytest.mark.slow
def test_each_route_lets_in_just_whom_it_should(gm, co_gm, other_gm, subtests):
    world, player = World(gm, co_gm), Client()
    player.get(world.shared_link.get_absolute_url())
    people = {"GM": gm, "co-GM": co_gm, "other GM": other_gm}
    clients = {who: signed_in(user) for who, user in people.items()}
    clients |= {"player": player, "stranger": Client()}
    links = {
        "shared link": world.shared_link.token,
        "officer's link": world.ids["token"],
        "replaced link": world.replaced_link.token,
        "guessed link": "a" * 22,
    }
    far = create_campaign(gm=other_gm, name="Far")
    elsewhere = {"another campaign's": far.shared_link.token}
    callers = {
        "GM's key": with_key(world.campaign, gm, for_gm=True),
        "players' key": with_key(world.campaign, gm, for_gm=False),
        "another campaign's key": with_key(far, other_gm, for_gm=True),
        "key of one who is no GM of it": with_key(world.campaign, other_gm, for_gm=True),
        "GM with no key": clients["GM"],
    }
    arguments = dict(patterns())

    allowed = {name: entry.who for entry in chain(*ENTRIES.values()) for name in entry.names}
    for name, who in allowed.items():
        if name.startswith("players-"):
            tried = links | (elsewhere if "voyage_id" in arguments[name] else {})
            asks = {each: (Client(), world.url(name, token=it)) for each, it in tried.items()}
        elif name.startswith("api:") and who != ANYONE:
            url, body = world.url(name), BODIES.get(name, {})
            asks = {each: (client, url, body) for each, client in callers.items()}
        else:
            asks = {each: (client, world.url(name)) for each, client in clients.items()}
        with subtests.test(name):
            assert {each for each, ask in asks.items() if lets_in(*ask)} == who
