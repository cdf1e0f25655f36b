"""What the route page shows is what is stored, or is marked as not saved yet."""

import pytest
from bs4 import BeautifulSoup

from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import order, put_to_sea
from voyages.charts import services
from voyages.models import Placing
from voyages.services.undo import redo, undo


@pytest.fixture
def map(campaign):
    return a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(276.5, 500), Wick=(100, 100))


@pytest.fixture
def voyage(campaign, map):
    return put_to_sea(campaign, miles=240, options=Options(route=True))


def page(client, voyage):
    return BeautifulSoup(client.get(f"/voyages/{voyage.pk}/route/").text, "html.parser")


def told(client, voyage):
    shown = page(client, voyage).select("#route-state > :not([hidden]), #route-miles")
    return [" ".join(each.text.split()) for each in shown]


def start(voyage):
    return [(each.x, each.y) for each in Placing.objects.filter(voyage=voyage)]


def test_a_route_fitted_to_the_map_is_marked_until_it_is_saved(as_gm, voyage):
    assert told(as_gm, voyage) == [
        "Not saved yet. Until you save, she has 240 miles to go to Far Skerry.",
        "353 miles to Far Skerry",
    ]
    Plotter(as_gm, voyage).save()
    assert told(as_gm, voyage) == ["This is her route, as it is saved.", "353 miles to Far Skerry"]


def test_a_new_scale_on_day_0_is_marked_as_not_saved(as_gm, voyage, map):
    Plotter(as_gm, voyage).save()
    services.set_scale(map=map, miles_per_pixel=20)
    assert told(as_gm, voyage) == [
        "Not saved yet. Until you save, she has 353 miles to go to Far Skerry.",
        "3,530 miles to Far Skerry",
    ]


def test_a_leg_that_misses_its_port_says_so_and_can_be_ended_there(as_gm, voyage):
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Wick", miles="500", bearing="N")
    assert "ends 300 miles from where Wick is marked" in plotter.press("draw").text
    assert "is marked." not in plotter.press("port-0").text
    assert plotter.save() == [("Wick", 0, 800)]


def test_saving_such_a_leg_at_once_still_warns(as_gm, voyage):
    plotter = Plotter(as_gm, voyage)
    plotter.type(0, to="Wick", miles="500", bearing="N")
    plotter.save()
    assert "ends 300 miles from where Wick is marked" in as_gm.get(voyage.get_absolute_url()).text


def test_undo_and_redo_take_the_start_with_them(as_gm, voyage):
    Plotter(as_gm, voyage).save()
    plotter = Plotter(as_gm, voyage)
    plotter.click(200, 300, aim="start")
    plotter.save()
    starts = []
    for move in (undo, undo, redo, redo):
        move(voyage=voyage, revision=voyage.revision)
        starts.append(start(voyage))
    assert starts == [[(100, 500)], [], [(100, 500)], [(200, 300)]]


def test_undo_does_not_show_a_map_that_has_since_been_hidden(as_gm, voyage):
    Plotter(as_gm, voyage).save(shown="on")
    plotter = Plotter(as_gm, voyage)
    plotter.click(200, 300, aim="start")
    plotter.save()
    services.show_map(voyage=voyage, shown=False)
    undo(voyage=voyage, revision=voyage.revision)
    assert not Placing.objects.get().shown_to_players


def test_the_track_turns_its_corners(as_gm, campaign):
    legs = [TypedLeg("Cape", 60, 90), TypedLeg("Tarn", 500, 0)]
    voyage = put_to_sea(campaign, legs=legs, options=Options(route=True))
    plotter = Plotter(as_gm, voyage)
    plotter.press("draw", map=a_map(campaign, Grey_Quay=(100, 500)).pk)
    plotter.save()
    order(voyage)
    track = page(as_gm, voyage).select_one('.wide path.stroke-accent[stroke-width="2.4"]')["d"]
    quay, cape, ship = (point.split(",") for point in track[1:].split())
    assert (cape[0], cape[1]) == (ship[0], quay[1])


def test_with_no_map_clicks_are_miles_and_follow_a_typed_leg(as_gm, campaign):
    plotter = Plotter(as_gm, put_to_sea(campaign, options=Options(route=True)))
    plotter.type(0, to="Cape", miles="100", bearing="E")
    plotter.click(100, -50)
    assert plotter.save() == [("Cape", 100, 0), ("Far Skerry", 100, 50)]
