"""Cruising a lane and meeting its traffic, through the real services."""

import pytest
from django.urls import reverse

from cargo.services import store_market
from charts.models import Lane
from hazards.engine.commands import Day
from hazards.engine.land.shape import Land
from hazards.engine.packs import pack_from
from hazards.engine.route import Leg
from hazards.engine.state import Options
from tests.company import fleet
from tests.places.charting import add, all_that_players_get
from tests.voyages.sailing import order, pending, post, put_to_sea, resolve, state
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.models import EventRow, Voyage
from voyages.services.land import set_land
from voyages.services.lanes import draw_lane
from voyages.services.sailing_on import sail_on
from voyages.services.undo import undo

TRADER = {"name": "Trader", "preset": "cog", "pace": 60, "skill": 1, "hands": "9", "purse": "50"}
TRADER |= {"laden_percent": 50}


@pytest.fixture
def lane(map):
    far = add(map, "Sarn", (100, 300), kind="port", knowledge="known")
    return draw_lane(map=map, start=map.places.get(name="Grey Quay"), end=far, knowledge="hidden")


@pytest.fixture
def busy(campaign, lane):
    """Bound along a lane that has a merchantman on it every day."""
    pack = pack_from({"extends": "none", "traffic": {"at_least": 1, "rows": [TRADER]}})
    legs = [Leg("Sarn", -800, 0, port=True)]
    return put_to_sea(campaign, legs=legs, pack=pack, options=Options(route=True, ports=True))


def cruise(client, voyage, start, end, lengths=1):
    return post(client, voyage, "cruise", dialog=True, lane=f"{start.pk}-{end.pk}", lengths=lengths)


def test_her_cargo_is_what_is_plentiful_at_one_end(campaign, busy):
    for port in ("Sarn", "Grey Quay"):
        store_market(campaign=campaign, port=port, supply={"saltfish": "plentiful"}, prices={})
    order(busy, Day())
    assert [lot.goods for lot in pending(busy).call.other.cargo] == ["Salt fish"]


def test_sail_on_passes_harmless_traffic_and_each_has_her_own_name(busy):
    assert sail_on(voyage=busy, revision=busy.revision) == ""
    met = EventRow.objects.filter(kind="sail_sighted").values_list("figures__ship", flat=True)
    assert (busy.status, len({it["name"] for it in met}), len({it["id"] for it in met})) == (
        "arrived",
        6,
        6,
    )


def test_cruising_she_stops_for_every_sail(as_gm, busy, lane):
    cruise(as_gm, busy, lane.start, lane.end)
    sail_on(voyage=busy, revision=busy.revision)
    resolve(busy, response="hail")
    assert (busy.day, state(busy).stopped_for.kind) == (1, "Trader")


def test_she_goes_to_and_fro_round_the_land_and_puts_in_at_the_last(as_gm, map, voyage, lane):
    set_land(map=map, land=Land([[(400, 250), (500, 250), (500, 360), (400, 360)]]))
    assert "Cruise a lane" in as_gm.get(voyage.get_absolute_url()).text
    cruise(as_gm, voyage, lane.start, lane.end, lengths=2)
    out, home = state(voyage).route.ahead
    assert (out.to, out.port, round(out.x), len(out.bends)) == (
        "the waters off Sarn",
        False,
        -785,
        2,
    )
    assert (home.to, home.port, home.bends) == ("Grey Quay", True, out.bends[::-1])
    undo(voyage=voyage, revision=voyage.revision)
    assert state(voyage).route.heading == 270


def test_she_joins_a_lane_where_it_is_nearest(as_gm, map, voyage):
    ends = [
        add(map, name, (x, 100), kind="port", knowledge="known")
        for name, x in (("A", 100), ("B", 950))
    ]
    draw_lane(map=map, start=ends[0], end=ends[1], knowledge="known")
    cruise(as_gm, voyage, ends[1], ends[0])
    legs = [(leg.to, round(leg.x), round(leg.y)) for leg in state(voyage).route.ahead]
    assert legs == [("the lane", 0, 200), ("A", -800, 200)]


def test_she_cannot_cruise_to_where_she_lies(as_gm, voyage, lane):
    assert "Cruise it the other way" in cruise(as_gm, voyage, lane.end, lane.start).text


def test_a_chart_with_no_lanes_offers_no_cruise(as_gm, voyage):
    assert "Cruise a lane" not in as_gm.get(voyage.get_absolute_url()).text


def test_players_cannot_tell_that_the_day_has_stopped_for_traffic(busy):
    at_dawn = all_that_players_get(busy)
    order(busy, Day())
    assert pending(busy).call.kind == "meeting"
    assert all_that_players_get(busy) == at_dawn


def test_a_lane_and_a_meeting_that_waits_survive_an_export(campaign, other_gm, busy):
    order(busy, Day())
    copy = imported(other_gm, file_of(campaign)).campaign
    assert content(copy) == content(campaign)
    assert str(Lane.objects.get(start__campaign=copy)) == "Grey Quay to Sarn"
    assert pending(Voyage.objects.get(ship__campaign=copy)).call.other == pending(busy).call.other


def test_a_company_meets_one_sail_a_day(busy):
    fleet.capture(busy)
    sail_on(voyage=fleet.fresh(busy), revision=fleet.fresh(busy).revision, days=2)
    assert [*EventRow.objects.filter(kind="sail_sighted").values_list("step__voyage")] == [
        (busy.pk,)
    ] * 2


def test_the_gm_is_told_why_a_lane_cannot_be_drawn(as_gm, map, lane):
    url = reverse("map-lanes", args=[map.campaign_id, map.pk])
    assert "Choose a port, or click it" in as_gm.post(url, {"knowledge": "known"}).text
    twice = {"knowledge": "known", "start": lane.end.pk, "start_spot": "880, 290"}
    assert "already joins Sarn and Grey Quay" in as_gm.post(url, twice).text
