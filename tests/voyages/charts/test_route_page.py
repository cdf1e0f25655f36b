"""Where a voyage lies on its map, and how her course follows that."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns.services import set_measures
from charts.frames import Frame
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.services import fit_out
from tests.places.charting import counter
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import order, put_to_sea
from voyages.services.maps import put_on_map, remove_map, set_scale, show_map
from voyages.services.placings import set_placing
from voyages.services.undo import redo, undo


@pytest.fixture
def map(campaign):
    return a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(276.5, 500), Wick=(100, 100))


@pytest.fixture
def voyage(campaign, map):
    return put_to_sea(campaign, legs=[TypedLeg("Far Skerry", 353, 90)], options=Options(route=True))


def page(client, voyage):
    return BeautifulSoup(client.get(f"/voyages/{voyage.pk}/route/").text, "html.parser")


def told(reply):
    state = BeautifulSoup(reply.text, "html.parser").select_one("#route-miles")
    for hidden in state.select("[hidden]"):
        hidden.decompose()
    return " ".join(state.text.split())


def pixel(voyage):
    voyage.refresh_from_db()
    return tuple(round(each, 6) for each in voyage.frame().pixels(*voyage.spot))


def test_a_course_that_differs_is_marked_until_it_is_saved(as_gm, voyage):
    plotter = Plotter(as_gm, voyage)
    assert told(as_gm.get(plotter.path)) == "353 miles to Far Skerry, about 3 days."
    plotter.click(100, 100)
    assert told(plotter.press("draw")) == "800 miles to Wick, about 7 days. Not saved yet."
    plotter.save()
    assert told(as_gm.get(plotter.path)) == "800 miles to Wick, about 7 days."


def test_a_corrected_scale_leaves_her_where_she_is_and_refigures_the_way(voyage, map):
    order(voyage)
    set_scale(map=map, miles_per_pixel=20)
    assert pixel(voyage) == (160, 500)
    assert voyage.last_step.state.route.remaining == pytest.approx(2330)
    order(voyage)
    assert pixel(voyage) == (166, 500)


def test_a_ship_is_put_on_a_map_that_came_later_and_undo_takes_her_back(campaign):
    voyage = put_to_sea(campaign, options=Options(route=True))
    blank = voyage.frame().map
    map = a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(400, 100))
    put_on_map(voyage=voyage, map=map)
    assert (pixel(voyage), voyage.last_step.state.route.remaining) == ((100, 500), 1000)
    undo(voyage=voyage, revision=voyage.revision)
    assert voyage.frame().map == blank
    redo(voyage=voyage, revision=voyage.revision)
    assert voyage.frame().map == map


def test_a_ship_whose_port_is_not_on_the_map_needs_a_click(as_gm, campaign, other_gm):
    voyage, map = put_to_sea(campaign), a_map(campaign)
    url, theirs = reverse("map-ship", args=[campaign.pk, map.pk]), other_gm.campaigns.get()
    assert "Click where she is now" in as_gm.post(url, {"ship": voyage.pk}).text
    assert "off the map" in as_gm.post(url, {"ship": voyage.pk, "spot": "5, 900"}).text
    assert as_gm.post(url, {"ship": put_to_sea(theirs).pk, "spot": "5, 9"}).status_code == 422
    as_gm.post(url, {"ship": voyage.pk, "spot": "5, 9"})
    assert (voyage.frame().map, pixel(voyage)) == (map, (5, 9))


def test_players_hear_of_a_map_only_when_they_may_see_it(campaign, map, voyage):
    before = counter(campaign)
    set_placing(voyage, Frame.at(map, (200, 300)))
    assert counter(campaign) == before
    show_map(map=map, shown="whole")
    assert counter(campaign) == before + 1
    remove_map(map=map)
    assert counter(campaign) == before + 2
    assert voyage.frame().map.is_blank


def test_a_leg_that_misses_its_port_says_so_and_can_be_ended_there(as_gm, voyage):
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Wick", miles="500", bearing="N")
    assert "ends 300 miles from Wick" in plotter.press("draw").text
    assert "End it there" not in plotter.press("goal-0").text
    assert plotter.save() == [("Wick", 0, 800)]


def test_saving_such_a_leg_at_once_still_warns(as_gm, voyage):
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Wick", miles="500", bearing="N")
    plotter.save()
    assert "ends 300 miles from Wick" in as_gm.get(voyage.get_absolute_url()).text


def test_a_typed_distance_comes_back_as_typed(as_gm, campaign, voyage):
    set_measures(campaign=campaign, unit="kilometres", coin="gp")
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Cape", miles="100", bearing="E")
    plotter.save()
    assert Plotter(as_gm, voyage).leg(0)[1] == "100"


def test_the_track_turns_its_corners(as_gm, campaign):
    legs = [TypedLeg("Cape", 60, 90), TypedLeg("Tarn", 500, 0)]
    voyage = put_to_sea(campaign, legs=legs, options=Options(route=True))
    order(voyage)
    track = page(as_gm, voyage).select_one('.drawn path.stroke-accent[stroke-width="2.4"]')["d"]
    quay, cape, ship = (point.split(",") for point in track[1:].split())
    assert (cape[0], cape[1]) == (ship[0], quay[1])


def test_another_ship_is_on_her_chart_and_can_be_steered_for(as_gm, campaign, voyage):
    ship = fit_out(campaign=campaign, name="Tern", preset="sailing-ship")
    order(put_to_sea(campaign, ship=ship))
    assert page(as_gm, voyage).select('.drawn [data-name="Tern"]')
    plotter = Plotter(as_gm, voyage)
    plotter.click(100, 440)
    assert plotter.save() == [("Tern", 0, 120)]
