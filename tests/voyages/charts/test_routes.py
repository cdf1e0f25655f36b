import pytest
from django.urls import reverse

from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import hazard, order, put_to_sea
from voyages.charts import limits, services
from voyages.models import Placing

THREE_LEGS = [TypedLeg("Cape", 100, 90), TypedLeg("Wick", 500, 33.333), TypedLeg("Tarn", 300, 0)]


def routed(campaign, sailing="pace", **more):
    return put_to_sea(campaign, options=Options(route=True, sailing=sailing), **more)


def kept(campaign):
    return {port.name: port.spot if port.map_id else None for port in campaign.ports.all()}


def changes(campaign):
    campaign.refresh_from_db()
    return campaign.player_changes


def test_legs_are_typed_and_their_ports_kept(as_gm, campaign):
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
        ("Far Skerry", 100, 200),
    ]
    legs = voyage.last_step.state.route.legs
    assert [(leg.port, leg.climate) for leg in legs[:2]] == [(False, None), (True, "temperate")]
    assert kept(campaign) == {"Grey Quay": None, "Wick": None, "Far Skerry": None}
    assert '<option value="Wick">' in as_gm.get(plotter.path).text


def test_legs_are_clicked_onto_a_map(as_gm, campaign):
    map, voyage = a_map(campaign, Wick=(400, 100)), routed(campaign)
    plotter = Plotter(as_gm, voyage)
    plotter.press("draw", map=map.pk)
    for spot in [(100, 500), (100, 100), (100, 100), (400, 100), (700, 500)]:
        plotter.click(*spot)
    assert [plotter.leg(n) for n in range(3)] == [
        ("", "800", "N"),
        ("Wick", "600", "E"),
        ("", "1000", "143.1°"),
    ]
    assert plotter.save() == [("Waypoint 1", 0, 800), ("Wick", 600, 800), ("Far Skerry", 1200, 0)]
    assert kept(campaign) == {"Wick": (400, 100), "Grey Quay": (100, 500), "Far Skerry": (700, 500)}


def test_a_click_can_insert_or_move_a_waypoint_or_the_start(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(700, 500))
    plotter = Plotter(as_gm, routed(campaign))
    plotter.click(200, 400, aim="before-0")
    plotter.click(300, 400)
    plotter.click(200, 300, aim="move-0")
    plotter.click(0, 500, aim="start")
    assert [leg[1:] for leg in plotter.save()] == [(400, 400), (600, 200), (1400, 0)]


def test_on_a_map_a_typed_figure_moves_only_its_own_waypoint(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500), Wick=(400, 100))
    plotter = Plotter(as_gm, routed(campaign))
    plotter.click(100, 100)
    plotter.press("insert")
    plotter.type(1, to="wick")
    plotter.press("draw")
    plotter.type(0, miles="50")
    assert [leg[1:] for leg in plotter.save()] == [(0, 50), (600, 800)]


def test_the_next_voyage_starts_from_the_port_that_she_reached(as_gm, campaign):
    a_map(campaign)
    map, first = a_map(campaign, Grey_Quay=(100, 500)), routed(campaign)
    plotter = Plotter(as_gm, first)
    plotter.click(130, 460, shown="on")
    plotter.save()
    order(first)
    assert first.status == "arrived"
    home = [TypedLeg("Grey Quay", 900)]
    second = routed(campaign, ship=first.ship, origin="Far Skerry", legs=home)
    assert Plotter(as_gm, second).save() == [("Grey Quay", -60, -80)]
    placing = second.placing
    assert (placing.map, placing.x, placing.y, placing.shown_to_players) == (map, 130, 460, True)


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


def test_a_new_scale_moves_no_track_that_has_been_sailed(as_gm, campaign):
    map, voyage = a_map(campaign, Grey_Quay=(100, 500), Far_Skerry=(700, 500)), routed(campaign)
    assert Plotter(as_gm, voyage).save() == [("Far Skerry", 1200, 0)]
    services.set_scale(map=map, miles_per_pixel=1)
    assert Plotter(as_gm, voyage).save() == [("Far Skerry", 600, 0)]
    order(voyage)
    services.set_scale(map=map, miles_per_pixel=5)
    assert Plotter(as_gm, voyage).save() == [("Far Skerry", 600, 0)]


def test_players_hear_of_a_map_only_when_they_may_see_it(as_gm, campaign):
    map, voyage = a_map(campaign), routed(campaign)
    before = changes(campaign)
    plotter = Plotter(as_gm, voyage)
    plotter.press("draw", map=map.pk)
    plotter.save(start="100, 500")
    assert (changes(campaign), Placing.objects.get().x) == (before, 100)
    Plotter(as_gm, voyage).save(shown="on")
    assert changes(campaign) == before + 1
    services.remove_map(map=map)
    assert changes(campaign) == before + 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"miles": "far"}, "Enter a number, such as"),
        ({"miles": "0"}, "from 0.1 to 1,000,000"),
        ({"miles": ""}, "Enter how far it is."),
        ({"bearing": "up"}, "Enter a compass point"),
        ({"bearing": ""}, "Enter a bearing"),
        ({"to": "x" * 81}, "at most 80 characters"),
        ({"to": "", "miles": "", "bearing": ""}, "at least one leg"),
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


@pytest.mark.parametrize(("start", "reason"), [("", "where she starts"), ("5, 900", "off the map")])
def test_a_map_needs_a_start_on_it(as_gm, campaign, start, reason):
    map, plotter = a_map(campaign), Plotter(as_gm, routed(campaign))
    plotter.press("draw", map=map.pk)
    assert reason in plotter.press("save", start=start).text


def test_another_tables_map_cannot_be_chosen(as_gm, campaign, other_gm):
    map = a_map(other_gm.campaigns.get())
    reply = Plotter(as_gm, routed(campaign)).press("save", map=map.pk, start="1, 1")
    assert (reply.status_code, Placing.objects.count()) == (422, 0)


def test_a_stale_route_changes_nothing_and_can_be_saved_again(as_gm, campaign):
    voyage = routed(campaign)
    plotter = Plotter(as_gm, voyage)
    order(voyage)
    plotter.type(0, to="Wick")
    assert plotter.press("save").status_code == 409
    assert (voyage.destination, kept(campaign)) == ("Far Skerry", {})
    assert plotter.save() == [("Wick", 0, 1200)]


def test_a_refused_route_leaves_no_map_or_port_behind(as_gm, campaign):
    a_map(campaign, Grey_Quay=(100, 500))
    voyage = routed(campaign)
    order(voyage, hazard("fire"))
    plotter = Plotter(as_gm, voyage)
    plotter.click(300, 300)
    assert "a roll to finish first" in plotter.press("save").text
    assert (Placing.objects.count(), list(kept(campaign))) == (0, ["Grey Quay"])


def test_a_campaign_full_of_ports_still_sails_to_others(as_gm, campaign, monkeypatch):
    monkeypatch.setattr(limits, "PORTS", 1)
    plotter = Plotter(as_gm, routed(campaign))
    plotter.type(0, to="Wick")
    assert (plotter.save(), list(kept(campaign))) == ([("Wick", 0, 1200)], ["Grey Quay"])


def test_with_routes_off_there_is_nothing_to_plot(as_gm, campaign):
    voyage = put_to_sea(campaign)
    path = reverse("voyage-route", args=[voyage.pk])
    assert "Routes are switched off" in as_gm.get(path).text
    assert as_gm.post(path, {"do": "save"}).status_code == 409
    assert path not in as_gm.get(reverse("voyage-chart", args=[voyage.pk])).text


@pytest.mark.parametrize("do", ["save", "click", "insert", "remove-7", ""])
def test_a_form_with_nothing_in_it_breaks_nothing(as_gm, campaign, do):
    reply = as_gm.post(reverse("voyage-route", args=[routed(campaign).pk]), {"do": do})
    assert reply.status_code == (422 if do == "save" else 200)


@pytest.mark.parametrize("page", ["voyage-chart", "voyage-route"])
def test_the_chart_tab_is_marked_on_both_of_its_pages(as_gm, voyage, page):
    text = as_gm.get(reverse(page, args=[voyage.pk])).text
    assert 'aria-current="page">Chart</a>' in text
    assert text.count('aria-current="page"') == 1
