import re
from html import escape

import pytest
import shapely
from django.urls import reverse

from cargo.markets import market_at
from cargo.services import store_market
from charts.models import LandVersion, Map, Place
from hazards.engine.land.shape import Land
from seas.made.making import Recipe, make_sea
from seas.services import store_sea
from ships.services import fit_out
from tests.routes.forms import forms_on
from tests.voyages.charts.maps import saved, sea
from tests.voyages.sailing import order
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.models import Voyage
from voyages.services.land import set_land

COAST = {"kind": "coast", "seed": "<b>Petrel", "miles": "800"}


def form_on(page):
    return next(each for each in forms_on(page) if each.path == page.wsgi_request.path)


def offered(client, campaign, route="campaign-seas", **asked):
    return client.get(reverse(route, args=[campaign.pk]), asked, follow=True)


def test_a_preview_stores_nothing_and_what_it_showed_is_stored_once(as_gm, campaign):
    page = offered(as_gm, campaign, **COAST)
    assert "<b>Petrel" not in page.text
    assert not any(rows.objects.exists() for rows in (Map, Place, LandVersion))
    assert form_on(page).send(as_gm, {}).url == reverse("ship-new", args=[campaign.pk])
    form_on(offered(as_gm, campaign, **COAST)).send(as_gm, {})
    map, sea = campaign.maps.get(), make_sea(Recipe("coast", "<b>Petrel", 800))
    assert (map.land.digest, map.miles_across, map.shown) == (sea.land.digest, 800, "explored")
    assert campaign.places.count() == len(sea.sites)
    assert all(f"<title>{escape(it.name)}</title>" in page.text for it in campaign.places.all())
    supply = market_at(campaign.pk, sea.ports[0].name).supply
    assert sorted(supply.values()) == ["plentiful", "plentiful", "scarce", "scarce"]


def test_the_first_sea_has_an_address_of_its_own(as_gm, campaign):
    first, second = (as_gm.get(reverse("campaign-seas", args=[campaign.pk])) for _ in range(2))
    assert "seed=" in first.url
    assert first.url != second.url


def test_a_second_sea_takes_none_of_the_campaigns_names(as_gm, campaign):
    name = make_sea(Recipe("coast", "<b>Petrel", 800)).ports[0].name
    campaign.places.create(name=name, kind="port", knowledge="known")
    form_on(offered(as_gm, campaign, **COAST)).send(as_gm, {})
    assert campaign.places.filter(name=name).count() == 1


def test_a_real_sea_is_shown_whole_and_leaves_the_gms_markets_alone(as_gm, campaign):
    store_market(campaign=campaign, port="Bergen", supply={"tea": "plentiful"}, prices={})
    fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    reply = form_on(offered(as_gm, campaign, "sea-real", sea="north-atlantic")).send(as_gm, {})
    map = campaign.maps.get()
    assert reply.url == reverse("campaign-map", args=[campaign.pk, map.pk])
    assert (map.name, map.shown, map.waters) == ("The North Atlantic", "whole", "northern")
    assert market_at(campaign.pk, "Bergen").supply == {"tea": "plentiful"}
    assert market_at(campaign.pk, "Dublin").supply["ale"] == "plentiful"


@pytest.mark.parametrize(
    ("route", "sent", "said"),
    [
        ("campaign-seas", COAST | {"miles": "5"}, "100"),
        ("campaign-seas", COAST | {"kind": "desert"}, "desert is not one of"),
        ("campaign-seas", COAST | {"seed": ""}, "required"),
        ("sea-real", {"sea": "../words"}, "is not one of"),
    ],
)
def test_bad_choices_are_named_and_store_nothing(as_gm, campaign, route, sent, said):
    reply = as_gm.post(reverse(route, args=[campaign.pk]), sent)
    assert (reply.status_code, campaign.maps.count()) == (422, 0)
    assert said in reply.text.partition("errorlist")[2].partition("</ul>")[0]


@pytest.mark.parametrize("limit", ["charts.limits.MAPS", "charts.services.MOST_PLACES"])
def test_a_sea_that_does_not_fit_leaves_nothing_behind(as_gm, campaign, monkeypatch, limit):
    monkeypatch.setattr(limit, 0 if limit.endswith("MAPS") else 5)
    reply = form_on(offered(as_gm, campaign, "sea-real")).send(as_gm, {})
    assert reply.status_code == 422
    assert "Remove" in reply.text
    assert not any(rows.exists() for rows in (campaign.maps, campaign.places, campaign.markets))


def test_players_get_nothing_of_what_is_hidden(as_gm, as_stranger, campaign, link):
    sea = make_sea(Recipe("coast", "Petrel", 1000))
    map = store_sea(campaign=campaign, sea=sea)
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    form_on(as_gm.get(reverse("voyage-new", args=[ship.pk]))).send(as_gm, {})
    voyage = Voyage.objects.get()
    assert (voyage.origin, voyage.destination) == (sea.ports[0].name, sea.ports[1].name)
    assert voyage.frame().map == map

    def sent(route):
        reply = as_stranger.get(reverse(route, args=[link.token, voyage.pk]))
        assert reply.status_code == 200
        return reply.text

    chart, land = sent("players-chart"), sent("players-land")
    assert sea.ports[2].name in chart
    assert not any(escape(it.secret) in chart for it in sea.sites)
    assert not any(escape(it.name) in chart for it in sea.sites if it.knowledge == "hidden")
    landings = shapely.MultiPoint([it.spot for it in sea.sites if it.kind == "anchorage"])
    others = [it for it in sea.land.shape.geoms if it.distance(landings) > 5]
    assert len(others) < len(sea.land.shape.geoms)
    set_land(map=map, land=Land.of(shapely.MultiPolygon(others)))
    assert sent("players-land") == land


def test_a_coast_is_fetched_once_and_the_fog_apart_from_it(as_gm, as_stranger, campaign, link):
    store_sea(campaign=campaign, sea=make_sea(Recipe("coast", "Petrel", 800)))
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    form_on(as_gm.get(reverse("voyage-new", args=[ship.pk]))).send(as_gm, {})
    voyage = Voyage.objects.get()

    def address(client, page, part):
        return re.search(f'href="([^"]+)#{part}"', client.get(page).text)[1]

    bridge, chart = (
        voyage.get_absolute_url(),
        reverse("players-chart", args=[link.token, voyage.pk]),
    )
    whole, fog = address(as_gm, bridge, "land"), address(as_stranger, chart, "unknown")
    order(voyage)
    assert address(as_gm, bridge, "land") == whole
    assert "immutable" in as_gm.get(whole)["Cache-Control"]
    seen = as_stranger.get(address(as_stranger, chart, "land"))
    assert "immutable" in seen["Cache-Control"]
    assert 'id="unknown"' not in seen.text
    assert len(seen.text) < len(as_gm.get(whole).text)
    # Yesterday's address gets today's fog, which must not be kept under it.
    assert address(as_stranger, chart, "unknown") != fog
    late = as_stranger.get(fog)
    assert 'id="unknown"' in late.text
    assert "no-cache" in late["Cache-Control"]


def test_a_made_sea_comes_back_from_an_export(gm, campaign):
    map = store_sea(campaign=campaign, sea=make_sea(Recipe("coast", "Petrel", 800)))
    copy = imported(gm, file_of(campaign)).campaign
    assert content(copy) == content(campaign)
    assert copy.maps.get().land.shape.equals(map.land.shape)
    port = map.places.filter(kind="port").first().name
    assert market_at(copy.pk, port).supply == market_at(campaign.pk, port).supply != {}


def test_a_drawn_sea_has_no_picture_to_replace(as_gm, campaign):
    map = store_sea(campaign=campaign, sea=make_sea(Recipe("coast", "Petrel", 800)))
    page = as_gm.get(reverse("campaign-map", args=[campaign.pk, map.pk]))
    assert "Set the scale" in page.text
    assert "Replace the picture" not in page.text
    reply = as_gm.post(reverse("map-repaint", args=[campaign.pk, map.pk]), {"image": saved(sea())})
    assert reply.status_code == 404
