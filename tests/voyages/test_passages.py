"""Setting out by the places on the chart, and ending at whichever port she reaches."""

import pytest
from django.urls import reverse

from charts import symbols
from hazards.engine.commands import CallOff, Day
from ships.services import fit_out
from tests.places.charting import add
from tests.routes.forms import forms_on
from tests.voyages.charts.maps import Plotter, a_map, sign_of
from tests.voyages.sailing import order, post, resolve, state
from voyages.services.undo import undo


@pytest.fixture
def ship(campaign):
    return fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")


@pytest.fixture
def map(campaign):
    return a_map(campaign, 1, Grey_Quay=(900, 300), Wick=(777.7, 111.1))


@pytest.fixture
def form(as_gm, ship):
    url = reverse("voyage-new", args=[ship.pk])
    return lambda: next(each for each in forms_on(as_gm.get(url)) if each.path == url)


@pytest.fixture
def set_out(as_gm, ship, form):
    def set_out(**typed):
        reply = form().send(as_gm, {"rules": "none"} | typed)
        assert reply.status_code == 302, reply.context["form"].errors
        return ship.voyages.last()

    return set_out


def pixel(voyage):
    return pytest.approx(voyage.frame().pixels(*voyage.spot))


def sail(voyage):
    while not voyage.ended:
        order(voyage)
    return voyage


def test_she_sails_between_two_marked_ports_and_back_exactly(campaign, map, set_out):
    assert pixel(sail(set_out())) == (777.7, 111.1)
    assert pixel(sail(set_out())) == (900, 300)
    assert [place.name for place in campaign.places.all()] == ["Grey Quay", "Wick"]


def test_with_no_map_the_ports_that_she_leaves_make_the_chart(campaign, set_out):
    first = sail(set_out(miles="123.4", bearing="33.3"))
    assert pixel(sail(set_out())) == (first.frame().x, first.frame().y)
    assert [place.name for place in campaign.places.all()] == ["Home Quay", "Far Harbour"]


def test_a_hidden_port_gives_her_only_a_heading(map, set_out):
    add(map, "Tarn", (500, 300), kind="port")
    route = state(set_out(destination="Tarn")).route
    assert (route.legs, route.heading) == ([], 270)


def test_a_port_that_is_not_on_the_map_is_not_made_up(as_gm, map, form):
    reply = form().send(as_gm, {"origin": "Nowhere"})
    assert "Wick is on The Grey Sea, and this is not" in reply.text


def test_an_explorer_ends_at_a_port_that_she_finds_and_sails_on_from_it(as_gm, map, set_out):
    add(map, "Tarn", (800, 305), kind="port")
    voyage = set_out(no_destination="on", bearing="W")
    assert post(as_gm, voyage, "order-end-here").status_code == 409
    order(voyage, Day())
    resolve(voyage, put_in=True)
    assert "End the voyage here" in as_gm.get(voyage.get_absolute_url()).text
    post(as_gm, voyage, "order-end-here")
    assert (voyage.status, voyage.destination) == ("arrived", "Tarn")
    undo(voyage=voyage, revision=voyage.revision)
    assert (voyage.status, voyage.destination) == ("in_port", "the open sea")
    post(as_gm, voyage, "order-end-here")
    second = set_out()
    assert (second.origin, second.frame().map, pixel(second)) == ("Tarn", map, (800, 305))


def test_called_off_at_sea_she_sets_out_from_where_she_lies(as_gm, campaign, ship, map, set_out):
    voyage = set_out(no_destination="on", bearing="W")
    order(voyage)
    order(voyage, CallOff())
    page = as_gm.get(reverse("voyage-new", args=[ship.pk])).text
    assert '<option value="the open sea">' not in page
    second = set_out()
    assert (pixel(second), second.status) == ((780, 300), "at_sea")
    assert pixel(sail(second)) == (900, 300)
    assert campaign.places.count() == 2


def test_no_port_is_made_of_the_water_where_she_was_called_off(as_gm, campaign, map, set_out):
    voyage = set_out(cargo="on")
    plotter = Plotter(as_gm, voyage)
    plotter.click(800, 300)
    plotter.type(0, anchorage="on")
    plotter.save()
    order(voyage)
    assert state(voyage).whereabouts == "Waypoint 1"
    order(voyage, CallOff())
    second = set_out()
    assert (pixel(second), second.status) == ((800, 300), "at_sea")
    order(second, CallOff())
    third = set_out(origin="The Open Sea", destination="Wick")
    assert (pixel(third), third.status, campaign.places.count()) == ((800, 300), "at_sea", 2)
    markets = as_gm.get(reverse("market", args=[third.pk]))
    assert markets.context["ports"] == ["Wick", "Grey Quay"]
    assert sign_of(as_gm, third, "the open sea") == symbols.WAYPOINT


@pytest.mark.parametrize("on_a_map", [False, True])
def test_a_ship_that_has_sailed_is_offered_a_new_seas_ports(request, campaign, set_out, on_a_map):
    if on_a_map:
        request.getfixturevalue("map")
    order(set_out(), CallOff())
    sea = a_map(campaign, miles_per_pixel=1, Sarn=(100, 100), Tarn=(200, 100))
    second = sail(set_out())
    assert (second.frame().map, second.origin, second.destination) == (sea, "Sarn", "Tarn")
    assert set_out().origin == "Tarn"
