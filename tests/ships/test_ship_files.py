import json

import pytest

from ships.readers import BadFile, OwnExport
from tests.ships.files import STORY, fitting, fivetools, foundry, read, rigged_foundry


def one(content):
    [ship] = read(content)["ships"]
    return ship


def pack(*documents):
    return "".join(f"{json.dumps(each)}\n" for each in documents)


def figures(ship, *names):
    return [tuple(part[name] for name in names) for part in ship["components"]]


def test_speed_and_crew_that_stand_only_in_the_biography_are_found():
    ship = one(foundry(story=STORY, attributes={"capacity": {"creature": "32"}}))
    assert (ship["pace"], ship["hands"], ship["berths"]) == (48, 20, 12)
    assert figures(ship, "kind", "hp", "threshold") == [
        ("hull", 300, 15),
        ("helm", 50, 0),
        ("sails", 100, 0),
    ]
    assert {"helm", "sails", "armour"} <= set(ship["from_preset"])
    assert not {"pace", "hands", "hull.max_hp"} & set(ship["from_preset"])


@pytest.mark.parametrize(
    ("attributes", "pace"),
    [
        ({"movement": {"swim": 3, "units": "mi"}}, 72),
        ({"movement": {"swim": 45, "units": "ft"}}, 108),
        ({"movement": {"swim": 8, "units": "km"}}, 119.3),
        ({"movement": {"swim": 0, "fly": 8, "units": "mi"}}, 192),
        ({"travel": {"speeds": {"water": "2.5"}, "units": "mph", "time": 24}}, 60),
        ({"travel": {"speeds": {"water": "4"}, "units": "mph", "time": 8}}, 32),
        ({"travel": {"paces": {"water": "100"}, "speeds": {"water": "1"}, "units": "kph"}}, 62.1),
        ({"movement": {"walk": 4, "units": "mi"}}, 96),
        ({"movement": {"swim": 2, "walk": 5, "units": "mi"}}, 120),
        ({"travel": {"speeds": {"water": "1", "land": "3"}}}, 72),
        ({"travel": {"speeds": {"water": "3"}}, "movement": {"swim": 50, "units": "ft"}}, 72),
        ({"travel": {"speeds": {"water": "3 + 2"}}}, 120),
        ({"travel": {"speeds": {"water": "1 1/2"}}}, 36),
        ({"travel": {"paces": {"water": "(5 - 1) * 24 / 2"}}}, 48),
        ({"movement": {"swim": "30+15", "units": "ft"}}, 108),
    ],
)
def test_pace_is_read_from_either_layout(attributes, pace):
    assert one(foundry(story=STORY, attributes=attributes))["pace"] == pace


def test_the_newer_layout_gives_crew_quality_and_cargo():
    attributes = {"quality": {"value": -2}, "capacity": {"cargo": {"value": 5000, "units": "lb"}}}
    ship = one(foundry(attributes=attributes, crew={"max": 14, "value": ["a"]}))
    assert (ship["hands"], ship["quality"], ship["cargo_tons"]) == (14, -2, 2.5)


def test_items_become_components_with_their_damage():
    ship = one(rigged_foundry())
    assert figures(ship, "name", "kind", "hp", "max_hp") == [
        ("Hull", "hull", 300, 300),
        ("Helm", "helm", 40, 40),
        ("Sails", "sails", 45, 100),
        ("Ballista 1", "weapon", 50, 50),
        ("Ballista 2", "weapon", 50, 50),
    ]
    assert (ship["hands"], ship["pace"]) == (25, 96)
    assert "only 96 miles a day" in ship["notes"][0]
    assert "ballista-1.max_hp" in ship["from_preset"]


@pytest.mark.parametrize("actor", [{"value": None, "max": None}, {"value": 250, "max": 250}])
@pytest.mark.parametrize("name", ["Hull", "Reinforced Hull", "Oak hull (patched)"])
def test_a_hull_item_is_the_one_hull(actor, name):
    hull = fitting(name, hp={"value": 200, "max": 250, "dt": 10})
    ship = one(foundry(hull, attributes={"hp": actor}))
    hulls = [part for part in figures(ship, "kind", "hp", "max_hp", "threshold") if "hull" in part]
    assert hulls == [("hull", 200, 250, 10)]


def test_a_ship_with_no_speed_or_crew_takes_them_from_a_preset_and_says_so():
    ship = one(foundry(attributes={"movement": {"swim": 0}}, crew={"max": 0}))
    assert (ship["preset"], ship["pace"], ship["hands"]) == ("sailing-ship", 120, 30)
    assert {"pace", "hands"} <= set(ship["from_preset"])


def weapon(name, sort, **system):
    return {"name": name, "type": "weapon", "system": {"type": {"value": sort}, **system}}


def test_items_flagged_as_cargo_are_no_components():
    stowed = {"flags": {"dnd5e": {"vehicleCargo": True}}}
    ship = one(foundry(fitting("Spare sails", 9) | stowed, weapon("Cannon", "siege") | stowed))
    assert ship == one(foundry())


def test_a_weapon_need_not_be_a_siege_weapon():
    harpoon = weapon("Harpoon gun", "martialR", hp={"value": 30, "max": 30})
    ship = one(foundry(weapon("Ram", "natural"), harpoon, weapon("Cutlass", "martialM")))
    assert figures(ship, "name", "kind")[3:] == [("Ram", "weapon"), ("Harpoon gun", "weapon")]
    assert ship["notes"] == ["“Cutlass” was left out, as a hand weapon with no HP or crew."]


@pytest.mark.parametrize("sort", ["natural", "improv", "martialR", ""])
def test_from_5_2_only_a_siege_weapon_is_a_component(sort):
    stowed = weapon("Harpoon", sort, quantity=200, hp={"value": 5, "max": 5})
    ship = one(foundry(stowed, weapon("Cannon", "siege"), crew={"max": 20}))
    assert figures(ship, "name", "kind")[3:] == [("Cannon", "weapon")]
    assert ship["notes"] == ["“Harpoon” was left out, as it is no siege weapon."]


@pytest.mark.parametrize(("value", "units", "tons"), [(100, "Mg", 125), (800, "kg", 1)])
def test_metric_cargo_is_converted_as_dnd5e_does(value, units, tons):
    capacity = {"cargo": {"value": value, "units": units}}
    assert one(foundry(attributes={"capacity": capacity}))["cargo_tons"] == tons


def test_cargo_in_a_biography_may_be_in_pounds():
    assert one(foundry(story="Cargo: 500 lb. Crew: 2"))["cargo_tons"] == 0.25


def test_a_passage_of_text_in_a_5etools_ship_is_no_component():
    other = [{"name": "Actions", "entries": ["It can fire."]}, {"name": "Ram", "hp": 100}]
    names = [part["name"] for part in one(fivetools(other=other))["components"]]
    assert ("Actions" in names, "Ram" in names) == (False, True)


def test_the_crew_of_her_oars_are_her_rowers():
    ship = one(foundry(fitting("Oars", 100, crew={"max": 12}), crew={"max": 40}))
    assert figures(ship, "kind", "hands_needed")[-1] == ("oars", 12)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_a_pack_gives_the_last_version_of_each_ship(line_end):
    text = pack(
        foundry() | {"_id": "a", "name": "Draft"},
        foundry() | {"_id": "b", "name": "Scrapped"},
        foundry() | {"_id": "c", "name": "Bosun", "type": "npc"},
        foundry(vehicleType="land") | {"_id": "d", "name": "Cart"},
        foundry() | {"_id": "e", "name": "Tern"},
        rigged_foundry() | {"_id": "a"},
        {"$$deleted": True, "_id": "b"},
    )
    reading = read(text.replace("\n", line_end))
    assert reading["ships"] == [one(rigged_foundry()), one(foundry() | {"name": "Tern"})]
    assert reading["notes"] == ["“Cart” cannot be imported. This is a land vehicle, not a ship."]


def test_foundry_9_says_data_for_system():
    assert one(json.dumps(rigged_foundry()).replace('"system"', '"data"')) == one(rigged_foundry())


def test_5etools_once_said_locomotion_for_speed():
    assert one(json.dumps(fivetools()).replace('"speed"', '"locomotion"')) == one(fivetools())


def test_a_5etools_vehicle():
    ship = one({"vehicle": [fivetools()], "monster": [{"name": "Kraken"}]})
    assert (ship["preset"], ship["pace"], ship["hands"]) == ("galley", 96, 70)
    assert figures(ship, "name", "kind", "hp", "pace", "pace_loss", "hands_needed") == [
        ("Hull", "hull", 450, 0, 0, 0),
        ("Steering oar", "helm", 45, 0, 0, 0),
        ("Oars", "oars", 90, 72, 12, 35),
        ("Sails", "sails", 90, 96, 24, 0),
        ("Mangonel 1", "weapon", 100, 0, 0, 0),
        ("Mangonel 2", "weapon", 100, 0, 0, 0),
    ]
    assert one(fivetools()) == one([fivetools()]) == ship


@pytest.mark.parametrize("speed", [1.5, "1.5", "1,5", "1½ mph", "1 1/2", "36 miles per day"])
def test_a_5etools_item_is_rowed_by_the_crew_that_it_has(speed):
    item = {"name": "Skiff", "type": "SHP|X", "crew": 1, "vehHp": 40, "vehSpeed": speed}
    ship = one({"item": [{"name": "Rope", "type": "G"}, item]})
    assert (ship["preset"], ship["pace"], ship["hands"]) == ("rowboat", 36, 1)


@pytest.mark.parametrize(("cargo", "tons"), [("12 tons", 12), ("500 lb.", 0.25), ("2 cows", 150)])
def test_cargo_in_a_sentence(cargo, tons):
    assert one(fivetools(capCargo=cargo))["cargo_tons"] == tons


def test_the_travel_pace_goes_to_whatever_drives_her_fastest():
    ship = one(fivetools(name="Trireme", pace=5, movement=[], control=[], weapon=[]))
    assert figures(ship, "kind", "pace")[2:] == [("sails", 96), ("oars", 120)]


def test_one_bad_entry_does_not_keep_out_the_rest():
    reading = read({"vehicle": [fivetools(name="Car", vehicleType="INFWAR"), fivetools(hull=None)]})
    assert reading["notes"] == ["“Car” cannot be imported. Its type is “INFWAR”, not SHIP."]
    assert "hull.max_hp" in reading["ships"][0]["from_preset"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_gives_the_same_ship(encoding):
    text = json.dumps(fivetools(name="Sjøhest"), ensure_ascii=False, indent=1)
    assert one(text.replace("\n", "\r\n").encode(encoding)) == one(text)


@pytest.mark.parametrize("name", ["雷臣涟哥", "Чайка", "Ægir", "Tutu ✅"])
def test_utf_8_is_never_taken_for_a_code_page(name):
    text = json.dumps({"vehicle": [fivetools(name=name)]}, ensure_ascii=False, indent=1)
    assert one(text)["name"] == one(f"```json\n{text}\n```")["name"] == name


REFUSALS = {
    "“pf2e” system": foundry() | {"_stats": {"systemId": "pf2e"}},
    "not laid out as dnd5e": {"name": "A", "type": "vehicle", "system": {"attributes": {"hp": {}}}},
    "“npc”, not a vehicle": foundry() | {"type": "npc"},
    "Foundry journal": {"name": "Races", "pages": []},
    "land vehicle": foundry(vehicleType="land"),
    "the formula “3 . @bonus”": foundry(attributes={"movement": {"swim": "3 + @bonus"}}),
    "the formula “3 / 0”": foundry(attributes={"movement": {"swim": "3 / 0"}}),
    "Line 3 is cut off": pack(foundry(), foundry(), foundry())[:-20],
    "pack holds no vehicle": pack(foundry() | {"type": "npc"}, {"name": "Rope"}),
    "has no name": foundry() | {"name": " "},
    "HP of Hull is “-5”": fivetools(hull={"hp": -5}),
    "must be from 0 to 10,000": fivetools(capCrew=10**30),
    "too many components": fivetools(weapon=[{"count": 30}] * 2),
    "at most 100": {"vehicle": [fivetools()] * 101},
    "more than 20,000 entries": foundry(*[{}] * 20_001),
    "holds no ship": {"spell": []},
    "cut off": json.dumps(fivetools())[:-20],
    "not valid JSON.*line 1": '{"name": oops}',
    "not valid JSON.*line 1 column 1": '// Mine\n{"name": "Gull"}',
    "200 levels": '{"a":' * 100_000,
    "nested more than": "[" * 100_000,
    "larger than 10 MB": b" " * 10_000_001,
    "empty": b"",
    "not a JSON, CSV": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_wrong_file_is_refused_by_name(message):
    with pytest.raises(BadFile, match=message):
        read(REFUSALS[message])


def test_our_own_export_is_recognised_whatever_its_size():
    with pytest.raises(OwnExport):
        read('{"format": "shipslog", "notes": "' + "x" * 10_000_000)
