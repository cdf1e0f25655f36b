from dataclasses import replace

import pytest

from hazards.engine import commands as do
from hazards.engine.batches import reason_to_stop
from hazards.engine.cargo import tons_of
from hazards.engine.dice import SeededDice
from hazards.engine.faults import FaultyFile
from hazards.engine.lanes import LaneWay
from hazards.engine.packs import built_in, pack_data, pack_from
from hazards.engine.presets import PRESETS
from hazards.engine.traffic import HomePort, draw
from tests.hazards.table import Table
from tests.hazards.test_editing_seasons import save

PACK = built_in("standard")


def drawn(times=40, pack=PACK, **terms):
    return [draw(pack, SeededDice("sea"), day, "lane", **terms) for day in range(times)]


def goods_of(ships):
    return {lot.goods for ship in ships for lot in ship.cargo}


def test_every_kind_is_drawn_with_a_crew_a_flag_and_no_more_than_she_can_carry():
    ships = drawn(400)
    assert {ship.kind for ship in ships} == {row.name for row in PACK.traffic.rows}
    assert all(ship.hands and ship.flag for ship in ships)
    assert all(tons_of(ship.cargo) <= PRESETS[ship.preset].cargo_tons for ship in ships)


def test_a_trader_carries_what_is_plentiful_in_her_port():
    port = HomePort("Sarn", plentiful=("Tea", "Amber"))
    assert goods_of(drawn(kind="merchantman", port=port)) == {"Tea", "Amber"}


def test_a_port_keeps_to_one_flag_and_a_few_staples_that_are_not_scarce_there():
    ships = drawn(kind="Merchantman", port=HomePort("Sarn"))
    assert len({ship.flag for ship in ships}) == 1
    staples = goods_of(ships)
    assert len(staples) == 3
    short = HomePort("Sarn", scarce=tuple(staples))
    assert not staples & goods_of(drawn(kind="Merchantman", port=short))


def test_no_name_is_given_twice():
    names = []
    for _ in range(40):
        names.append(drawn(1, kind="Pirate", taken=names)[0].name)
    assert len(set(names)) == 40


def test_a_pack_with_no_goods_sends_traders_out_empty():
    bare = replace(PACK, cargo=replace(PACK.cargo, goods=[]))
    assert not goods_of(drawn(pack=bare, kind="Merchantman", port=HomePort("Sarn")))


def test_an_older_pack_gains_the_table():
    data = pack_data(PACK)
    del data["traffic"]
    assert pack_from(data).traffic == PACK.traffic


def test_an_unknown_preset_is_named():
    data = pack_data(PACK)
    data["traffic"]["rows"][0]["preset"] = "yacht"
    with pytest.raises(FaultyFile, match="one of rowboat"):
        pack_from(data)


def lane(east):
    return LaneWay(HomePort("Sarn"), HomePort("Tarn"), ((east, -50), (east, 1500)))


@pytest.mark.parametrize(("east", "die", "met"), [(12, 16, True), (12, 15, False), (13, 20, False)])
def test_a_day_that_ends_near_a_lane_brings_a_sail_on_sixteen(east, die, met):
    table = Table().quiet_day({"lane.sail": die}, lanes=(lane(east),))
    assert ("lane.sail" in table.keys, "sail_sighted" in table.kinds) == (east <= 12, met)


def test_there_is_one_roll_where_lanes_meet_and_none_in_port():
    table = Table().quiet_day(lanes=(lane(0), lane(1)))
    assert table.keys.count("lane.sail") == 1
    table.state.route.y = 1100
    assert "lane.sail" not in table.quiet_day(lanes=(lane(0),)).keys


def test_she_can_lie_in_wait_at_anchor():
    table = Table().order(do.Anchor()).order(do.AnchorDay(lanes=(lane(5),)), {"lane.sail": 20})
    assert "sail_sighted" in table.kinds


@pytest.mark.parametrize(("kind", "stops"), [("Pirate", True), ("Coaster", False)])
def test_sailing_on_she_stops_only_for_a_hostile_ship(kind, stops):
    table = Table(replace(PACK, traffic=replace(PACK.traffic, rows=[PACK.traffic.kind(kind)])))
    day = do.Day(hazard="none", lanes=(lane(0),), sailing_on=True)
    played = table.attempt(day, {"lane.sail": 20}, stop_for_encounters=True)
    assert bool(played.call or reason_to_stop(played)) == stops


def test_the_table_is_edited_like_the_others(as_gm, rules):
    save(as_gm, rules, "traffic", {"chance-days": "10", "ship-0-names": "Faith, Hope; Charity"})
    table = rules.pack.traffic
    assert (table.source, table.at_least) == ("house", 11)
    assert table.rows[0].names == ["Faith, Hope", "Charity"]
