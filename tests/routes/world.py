"""The campaign on which every route is tried, and ways to change it for one form."""

import copy
from contextlib import contextmanager
from functools import cache

from django.core.cache import cache as django_cache
from django.db import transaction
from django.test import Client
from django.urls import reverse

from aims.services import Terms, make_counter, reserve_aim
from campaigns.accounts import welcome_token
from campaigns.services import invite_gm, replace_link
from hazards.engine.commands import Incident
from hazards.engine.dice import Dice
from hazards.engine.state import Options
from ships.services import fit_out, officer_link
from tests.conftest import signed_in
from tests.others.sea import put
from tests.recaps.sessions import end, publish
from tests.routes.table import patterns
from tests.voyages.sailing import order, put_to_sea
from tests.voyages.transfer.samples import build_campaign
from voyages.forecasts.services import start_forecast
from voyages.models import Voyage
from voyages.services.lanes import draw_lane
from voyages.services.places import save_place


class World:
    """`build_campaign`'s, with the Petrel in a fire. `ids` fills in the routes' arguments."""

    def __init__(self, gm, co_gm):
        self.gm, self.client = gm, signed_in(gm)
        self.campaign = campaign = build_campaign(gm)
        campaign.gms.add(co_gm)
        self.replaced_link = campaign.shared_link
        self.shared_link = replace_link(link=self.replaced_link)
        self.tokens = {"join": invite_gm(campaign=campaign).token, "welcome": welcome_token()}
        rules = campaign.house_rules.get()
        self.ids = {
            "campaign_id": campaign.pk,
            "gm_id": co_gm.pk,
            "copy_name": "auto-20300101-120000-000000.zip",
            "day": 1,
            "post_id": 1,
            "key_id": 1,
            "map_id": campaign.maps.first().pk,
            "place_id": campaign.places.get(name="Grey Quay").pk,
            "pack_id": rules.pk,
            "choice": rules.choice,
            "kind": "fog",
            "part": "posts",
        }
        self.ids["number"] = publish(end(campaign)).number
        self.use_voyage(Voyage.objects.get(pending__isnull=False))
        self.ids["counter_id"] = make_counter(voyage=self.voyage, name="Wrath", top=6).pk
        self.ids["aim_id"] = reserve_aim(voyage=self.voyage, terms=Terms(title="Flee")).pk
        self.ids["ship_key"] = put(self.voyage, (60, -30)).key
        self.ids["lane_id"] = a_lane_astern(self.voyage).pk
        self.voyage.refresh_from_db()
        self.forecast = start_forecast(voyage=self.voyage, runs=100)

    def use_voyage(self, voyage):
        self.voyage, self.ids["voyage_id"] = voyage, voyage.pk
        self.use_ship(voyage.ship)

    def use_ship(self, ship):
        self.ship = ship
        self.ids |= {"ship_id": ship.pk, "component_id": ship.components.last().pk}
        self.use_officer(ship.officers.filter(aboard=True).first())

    def use_officer(self, officer):
        self.officer, link = officer, officer_link(officer=officer)
        self.ids |= {"officer_id": officer.pk, "key": officer.key}
        self.ids |= {"token": link.token, "link_id": link.pk}

    def url(self, name, **others):
        """A query may follow the name."""
        name, mark, query = name.partition("?")
        ids = self.ids | ({"token": self.tokens[name]} if name in self.tokens else {}) | others
        return reverse(name, kwargs={each: ids[each] for each in _arguments()[name]}) + mark + query

    @contextmanager
    def trial(self):
        """A copy to change at will. The database is put back afterwards."""
        django_cache.clear()
        changed = copy.copy(self)
        for name in ("ids", "tokens", "campaign", "voyage", "ship", "officer"):
            setattr(changed, name, copy.deepcopy(getattr(self, name)))
        changed.client = Client()
        changed.client.cookies = copy.deepcopy(self.client.cookies)
        with transaction.atomic():
            yield changed
            transaction.set_rollback(True)


def a_lane_astern(voyage):
    frame, known = voyage.frame(), {"kind": "port", "knowledge": "known"}
    start, end = (
        save_place(map=frame.map, name=name, spot=frame.pixels(east, -40), **known)
        for name, east in (("Yew", 20), ("Zinc", 50))
    )
    return draw_lane(map=frame.map, start=start, end=end, knowledge="known")


@cache
def _arguments():
    return dict(patterns())


def signed_out(world):
    world.client = Client()


def in_harbour(world):
    world.use_ship(fit_out(campaign=world.campaign, name="Tern", preset="sailing-ship"))


def at_sea(world, *orders, **more):
    """A new voyage, with no check waiting."""
    options = Options(route=True, ports=True, stores=True, wages=True)
    loaded = {"food": 900, "water": 900, "purse": 9000}
    voyage = put_to_sea(world.campaign, options=options, loaded=loaded, **more)
    for command in orders:
        order(voyage, command)
    world.use_voyage(Voyage.objects.get(pk=voyage.pk))


def after(*orders, **more):
    return lambda world: at_sea(world, *orders, **more)


RAMMED = Incident(title="Rammed", damage=Dice.parse("45"))
