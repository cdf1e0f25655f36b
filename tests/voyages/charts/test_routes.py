import pytest
from django.urls import reverse

from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import hazard, order, put_to_sea
from voyages.services.undo import undo

THREE_LEGS = [TypedLeg("Cape", 100, 90), TypedLeg("Wick", 500, 33.333), TypedLeg("Tarn", 300, 0)]


def routed(campaign, sailing="pace", **more):
    return put_to_sea(campaign, options=Options(route=True, sailing=sailing), **more)


def test_legs_are_typed(as_gm, campaign):
    voyage = routed(campaign, "wind")
    plotter = Plotter(as_gm, voyage)
    assert plotter.leg(0) == ("Far Skerry", "1200", "N")
    for _ in range(2):
        plotter.press("insert-0")
    plotter.press("insert")
    plotter.type(0, miles="100", bearing="east")
    plotter.type(1, to="Wick", miles="1,000", bearing="180°", port="on", climate="temperate")
    assert plotter.save() == [
        ("Waypoint 1", 100, 0),
        ("Wick", 100, -1000),
        ("Far Skerry", 0, 1200),
    ]
    legs = voyage.last_step.state.route.legs
    assert [(leg.port, leg.climate) for leg in legs[:2]] == [(False, None), (True, "temperate")]


def test_clicks_begin_a_new_course_and_add_to_it(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500), Wick=(400, 100))
    plotter = Plotter(as_gm, voyage := routed(campaign))
    for spot in [(100, 100), (100, 100), (400, 100), (700, 500)]:
        plotter.click(*spot)
    assert [plotter.leg(n) for n in range(3)] == [
        ("", "800", "N"),
        ("Wick", "600", "E"),
        ("", "1000", "143.1°"),
    ]
    assert plotter.save() == [("Waypoint 1", 0, 800), ("Wick", 600, 800), ("Waypoint 3", 1200, 0)]
    legs = voyage.last_step.state.route.legs
    assert [(leg.port, leg.anchorage) for leg in legs[1:]] == [(True, False), (False, True)]


def test_undo_of_a_new_course_leaves_no_port_behind(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500))
    plotter = Plotter(as_gm, voyage := routed(campaign))
    plotter.type(0, to="Wick", port="on")
    plotter.save()
    undo(voyage=voyage, revision=voyage.revision)
    assert [place.name for place in campaign.places.all()] == ["Grey Quay"]


def test_a_click_can_insert_or_move_a_waypoint(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(700, 500))
    plotter = Plotter(as_gm, routed(campaign))
    plotter.click(200, 400, aim="before-0")
    plotter.click(300, 400)
    plotter.click(200, 300, aim="move-0")
    assert [leg[1:] for leg in plotter.save()] == [(200, 400), (400, 200), (0, 1200)]


def test_on_a_map_a_typed_figure_moves_only_its_own_waypoint(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500), Wick=(400, 100))
    plotter = Plotter(as_gm, routed(campaign))
    plotter.click(100, 100)
    plotter.press("insert")
    plotter.type(1, to="wick")
    plotter.press("draw")
    plotter.type(0, miles="50")
    assert [leg[1:] for leg in plotter.save()] == [(0, 50), (600, 800)]


def test_at_sea_only_the_legs_ahead_change(as_gm, campaign):
    voyage = routed(campaign, legs=THREE_LEGS)
    order(voyage)
    here = voyage.last_step
    plotter = Plotter(as_gm, voyage)
    assert plotter.leg(0) == ("Wick", "480", "33.3°")
    plotter.press("remove-1")
    plotter.type(0, miles="10", bearing="S")
    assert plotter.save() == [("Cape", 100, 0), ("Wick", round(here.x, 3), round(here.y - 10, 3))]


def test_saving_the_same_legs_logs_nothing(as_gm, campaign):
    voyage = routed(campaign, legs=THREE_LEGS)
    order(voyage)
    Plotter(as_gm, voyage).save()
    assert voyage.last_step.number == 1


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"miles": "far"}, "Enter a number, such as"),
        ({"miles": "0"}, "from 0.1 to 1,000,000"),
        ({"miles": ""}, "Enter how far it is."),
        ({"bearing": "up"}, "Enter a compass point"),
        ({"bearing": ""}, "Enter a bearing"),
        ({"to": "x" * 81}, "at most 80 characters"),
        ({"to": "", "miles": "", "bearing": ""}, "Click the chart, choose"),
    ],
)
def test_a_bad_leg_is_refused_and_kept_as_typed(as_gm, campaign, typed, reason):
    plotter = Plotter(as_gm, routed(campaign))
    plotter.type(0, **typed)
    plotter.press("insert")
    reply = plotter.press("save")
    assert (reply.status_code, plotter.voyage.last_step.number) == (422, 0)
    assert reason in reply.text
    assert {name: plotter.values[f"legs-0-{name}"] for name in typed} == typed


def test_a_fault_that_is_mended_saves_what_was_typed(as_gm, campaign):
    plotter = Plotter(as_gm, routed(campaign))
    plotter.type(0, miles="70", to="x" * 81)
    plotter.press("save")
    plotter.type(0, to="Wick")
    assert plotter.save() == [("Wick", 0, 70)]


def test_a_stale_route_changes_nothing_and_can_be_saved_again(as_gm, campaign):
    voyage = routed(campaign)
    plotter = Plotter(as_gm, voyage)
    order(voyage)
    plotter.type(0, to="Wick")
    assert plotter.press("save").status_code == 409
    assert voyage.destination == "Far Skerry"
    assert plotter.save() == [("Wick", 0, 1200)]


def test_a_course_waits_for_a_roll_to_be_finished(as_gm, campaign):
    order(voyage := routed(campaign), hazard("fire"))
    assert "a roll to finish first" in Plotter(as_gm, voyage).press("save", compass="W").text


@pytest.mark.parametrize("do", ["save", "click", "insert", "remove-7", ""])
def test_a_form_with_nothing_in_it_breaks_nothing(as_gm, campaign, do):
    reply = as_gm.post(reverse("voyage-route", args=[routed(campaign).pk]), {"do": do})
    assert reply.status_code == (422 if do == "save" else 200)


@pytest.mark.parametrize("page", ["voyage-chart", "voyage-route"])
def test_her_chart_and_her_course_are_on_the_bridge(as_gm, voyage, page):
    text = as_gm.get(reverse(page, args=[voyage.pk]), follow=True).text
    assert 'aria-current="true">Bridge</a>' in text
    assert text.count("aria-current") == 1
