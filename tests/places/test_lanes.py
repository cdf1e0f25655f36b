"""Lanes on a map: how they lie, and what players get of them."""

import pytest
import shapely

from charts import limits
from charts.models import Lane
from charts.queries import lanes_on
from common.refusals import Refusal
from hazards.engine.land.shape import Land
from seas.made.making import Recipe, make_sea
from seas.services import store_sea
from tests.places.charting import add, all_that_players_get, change, counter, players_get
from tests.voyages.sailing import order
from voyages.log.lanes import seen_stretches
from voyages.log.places import Gazetteer
from voyages.services.land import set_land
from voyages.services.lanes import draw_lane, remove_lane, tell_of_lane
from voyages.services.maps import remove_map, set_scale, show_map


def island(left, top, right, foot):
    return [(left, top), (right, top), (right, foot), (left, foot)]


ATHWART = island(400, 250, 500, 360)


@pytest.fixture
def ends(map):
    far = add(map, "Sarn", (100, 300), kind="port", knowledge="known")
    return {"map": map, "start": map.places.get(name="Grey Quay"), "end": far}


@pytest.fixture
def lane(ends):
    return draw_lane(**ends, knowledge="known")


def way(lane):
    return Lane.objects.get(pk=lane.pk).way


def test_a_lane_follows_the_land_and_the_scale(map, lane):
    set_land(map=map, land=Land([ATHWART]))
    bent = way(lane)
    assert not shapely.LineString(bent).intersects(shapely.Polygon(ATHWART))
    set_scale(map=map, miles_per_pixel=0.1)
    assert way(lane)[1][1] < bent[1][1] < 250
    set_land(map=map, land=Land([]))
    assert way(lane) == [(900, 300), (100, 300)]


def test_a_lane_is_closed_while_there_is_no_way_by_water(map, lane):
    set_land(map=map, land=Land([island(400, -10, 500, 610)]))
    assert way(lane) == []
    set_land(map=map, land=Land([ATHWART]))
    assert len(way(lane)) == 4


def test_a_lane_follows_its_port_and_goes_with_it(map, lane):
    set_land(map=map, land=Land([ATHWART]))
    change(lane.end, spot=(600, 300))
    assert way(lane) == [(900, 300), (600, 300)]
    change(lane.end, kind="sight")
    assert not Lane.objects.exists()


def test_lanes_go_with_their_map(map, lane):
    remove_map(map=map)
    assert not Lane.objects.exists()


def test_lanes_that_cannot_be_are_refused(map, ends, lane, monkeypatch):
    def refused(words, **others):
        with pytest.raises(Refusal, match=words):
            draw_lane(**ends | others, knowledge="known")

    refused("already joins", start=ends["end"], end=ends["start"])
    refused("two different", end=ends["start"])
    refused("not a port", end=add(map))
    set_land(map=map, land=Land([island(400, -10, 500, 610)]))
    refused("no way there", end=(wick := add(map, "Wick", (50, 50), kind="port")))
    monkeypatch.setattr(limits, "LANES", 1)
    refused("at most 1 lanes", end=wick)


def test_a_made_sea_comes_with_lanes_of_which_some_are_hidden(campaign):
    sea = make_sea(Recipe("archipelago", "lanes", 1000))
    lanes = lanes_on(store_sea(campaign=campaign, sea=sea))
    assert sorted(lane.knowledge for lane in lanes) == ["hidden"] * 2 + ["known"] * 5
    assert any(lane.bends for lane in lanes)


def test_nothing_done_to_a_hidden_lane_reaches_players(voyage, ends):
    before = all_that_players_get(voyage)
    lane = draw_lane(**ends, knowledge="hidden")
    assert all_that_players_get(voyage) == before
    remove_lane(lane=lane)
    assert all_that_players_get(voyage) == before


def test_a_lane_to_a_hidden_port_is_hidden_with_it(map, voyage, ends):
    before = all_that_players_get(voyage)
    draw_lane(**ends | {"end": add(map, "Wick", (50, 50), kind="port")}, knowledge="known")
    assert all_that_players_get(voyage) == before


def test_players_are_woken_for_a_lane_and_see_it_only_while_it_is_known(campaign, voyage, lane):
    assert "data-lanes" in players_get(voyage).text
    woken = counter(campaign)
    tell_of_lane(lane=lane, knowledge="rumoured")
    assert counter(campaign) == woken + 1
    assert "data-lanes" not in players_get(voyage).text


def test_players_get_only_the_stretch_that_they_have_uncovered(map, voyage, lane):
    show_map(map=map, shown="explored")
    set_land(map=map, land=Land([island(400, 295, 500, 360)]))
    order(voyage)
    (stretch,) = seen_stretches(Gazetteer(map.campaign_id), map)
    assert stretch[0] == (900, 300)
    assert 740 < stretch[-1][0] < 790


def test_players_are_told_of_a_rumoured_lane_by_name(voyage, lane):
    tell_of_lane(lane=lane, knowledge="rumoured")
    assert "Grey Quay to Sarn" in players_get(voyage).text
