"""Every route, against everybody who might ask for it."""

import copy

from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from campaigns.accounts import welcome_token
from campaigns.services import create_campaign, invite_gm, replace_link
from ships.services import officer_link
from tests.conftest import signed_in
from tests.voyages.transfer.samples import build_campaign
from voyages.forecasts.services import start_forecast
from voyages.models import Voyage

ROUTES = {
    "anyone": "healthz home login logout join",
    "nobody, once there is a GM": "welcome",
    "any GM": "password campaign-new fit-out campaign-import demo shortcuts",
    "its GMs": """
        campaign campaign-archive campaign-calendar campaign-export campaign-invite
        campaign-put-away campaign-remove-gm campaign-replace-link campaign-settings campaign-share
        campaign-charts campaign-map campaign-map-image
        house-rules house-rules-copy house-pack house-pack-rename house-pack-replace
        house-pack-delete house-hazard-new house-hazard house-hazard-remove house-part
        rules-reference rules-download
        ship-new ship-import ship ship-edit ship-repair ship-recover ship-archive ship-bring-back
        ship-story component-new component component-remove
        officer-new officer officer-ashore officer-links officer-link-give officer-link-replace
        quick-hazard voyage-new voyage-outlook
        bridge order-day order-incident order-appoint order-depose order-word order-call-off
        order-options order-port-day order-refit order-trade order-amend sail-on undo redo
        mark-call step-back reveal strike-entry day-notes voyage-table voyage-adopt
        voyage-plans drop-plan voyage-rules voyage-chart voyage-route voyage-map
        voyage-forecast forecast-watch forecast-cancel forecast-retry
        voyage-archive voyage-bring-back voyage-export
        export-md export-csv export-json export-html export-pdf export-foundry
    """,
    "its players": """
        players-campaign players-voyage players-rules players-voyage-map
        players-export-md players-export-csv players-export-json players-export-html
        players-export-pdf players-export-foundry
    """,
    "an officer's player": "players-roll players-write players-bonuses",
}
AUDIENCE = {name: who for who, names in ROUTES.items() for name in names.split()}
LET_IN = {
    "anyone": {"GM", "co-GM", "other GM", "player", "stranger"},
    "nobody, once there is a GM": set(),
    "any GM": {"GM", "co-GM", "other GM"},
    "its GMs": {"GM", "co-GM"},
    "its players": {"shared link", "officer's link"},
    "an officer's player": {"officer's link"},
}


def patterns(within=None, arguments=()):
    for pattern in get_resolver().url_patterns if within is None else within:
        names = (*arguments, *pattern.pattern.converters)
        if hasattr(pattern, "url_patterns"):
            yield from patterns(pattern.url_patterns, names)
        else:
            yield pattern.name, names


def test_no_route_is_missing_from_the_table():
    assert sorted(name for name, _ in patterns()) == sorted(AUDIENCE)


def test_each_route_lets_in_just_whom_it_should(gm, co_gm, other_gm):
    campaign = build_campaign(gm)
    campaign.gms.add(co_gm)
    voyage = Voyage.objects.get(pending__isnull=False)
    start_forecast(voyage=voyage, runs=100)
    officer = voyage.ship.officers.filter(aboard=True).first()
    replaced = campaign.links.get(personal=False)
    shared = replace_link(link=replaced)
    ids = {
        "campaign_id": campaign.pk,
        "gm_id": co_gm.pk,
        "ship_id": voyage.ship_id,
        "component_id": voyage.ship.components.last().pk,
        "officer_id": officer.pk,
        "key": officer.key,
        "voyage_id": voyage.pk,
        "day": 1,
        "map_id": campaign.maps.get().pk,
        "pack_id": campaign.house_rules.get().pk,
        "choice": campaign.house_rules.get().choice,
        "kind": "fog",
        "part": "posts",
    }
    player = Client()
    player.get(shared.get_absolute_url())
    people = {"GM": gm, "co-GM": co_gm, "other GM": other_gm}
    clients = {who: signed_in(user) for who, user in people.items()}
    clients |= {"player": player, "stranger": Client()}
    links = {
        "shared link": shared.token,
        "officer's link": officer_link(officer=officer).token,
        "replaced link": replaced.token,
        "guessed link": "a" * 22,
    }
    elsewhere = create_campaign(gm=other_gm, name="Elsewhere").shared_link.token
    tokens = {"join": invite_gm(campaign=campaign).token, "welcome": welcome_token()}

    def let_in(client, name, arguments, token):
        url = reverse(name, kwargs={each: (ids | {"token": token})[each] for each in arguments})
        statuses = set()
        for send in (client.get, client.post):
            cookies = copy.deepcopy(client.cookies)
            with transaction.atomic():
                statuses.add(send(url).status_code)
                transaction.set_rollback(True)
            # Signing out is one of the routes.
            client.cookies = cookies
        assert max(statuses) < 500, url
        return not statuses <= {404, 405}

    for name, arguments in patterns():
        if name.startswith("players-"):
            tried = links | ({"another campaign's": elsewhere} if "voyage_id" in arguments else {})
            admitted = {who for who, it in tried.items() if let_in(Client(), name, arguments, it)}
        else:
            token = tokens.get(name)
            admitted = {who for who, it in clients.items() if let_in(it, name, arguments, token)}
        assert admitted == LET_IN[AUDIENCE[name]], name
