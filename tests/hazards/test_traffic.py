from dataclasses import replace

import pytest

from hazards.engine.cargo import tons_of
from hazards.engine.dice import SeededDice
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import built_in, pack_data, pack_from
from hazards.engine.presets import PRESETS
from hazards.engine.traffic import HomePort, draw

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
