"""Which encounter the die brings, by range or by weight, and what comes of it."""

import math

import pytest

from hazards.engine import commands as do
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import built_in, pack_data, pack_from
from hazards.engine.packs.encounters import CostOrGift
from hazards.engine.pauses import Ruling
from hazards.reference import reference
from tests.hazards.pages import filled_in
from tests.hazards.table import Table
from tests.hazards.test_editing_seasons import save
from tests.hazards.test_packs import house


def table_of(a, b):
    return house(f'encounters.rows = [{{ name = "A" {a} }}, {{ name = "B" {b} }}]')


@pytest.mark.parametrize(
    ("a", "b", "faces"),
    [
        ("", "", "AB"),
        (", weight = 3", "", "AAAB"),
        (', roll = "3–4"', ', roll = "1-2"', "BBAA"),
        (", weight = 2", ', roll = "1"', "BAA"),
    ],
)
def test_each_face_brings_its_row(a, b, faces):
    for face, name in enumerate(faces, start=1):
        table = Table(table_of(a, b), encounters=True)
        table.quiet_day({"encounter.occurs": 20, "encounter.kind": face})
        assert table.event("encounter")["name"] == name
        assert table.roll("encounter.kind").sides == len(faces)


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        (', roll = "1-3"', ', roll = "5"', "row 2, roll: there is a gap: no row covers 4"),
        (', roll = "1-3"', ', roll = "3"', "overlaps"),
        (', roll = "1", weight = 2', "", "not both"),
        (", weight = 1000", "", "1,001 faces"),
    ],
)
def test_a_table_that_no_die_fits_is_refused(a, b, message):
    with pytest.raises(FaultyFile, match=message):
        table_of(a, b)


def test_the_reference_shows_the_ranges():
    sections = reference(table_of(', roll = "96–00"', ', roll = "01–95"')).sections
    table = next(it for it in sections if it.anchor == "encounters").entries[-1]
    assert table.headings[0] == "d100"
    assert [(str(span), name) for span, name, _ in table.rows] == [("1-95", "B"), ("96-100", "A")]


def played(name, **ruling):
    return {"rulings": {"encounter": Ruling(encounter=name, put_in=True, **ruling)}}


def test_every_standard_sail_is_a_kind_of_traffic():
    pack = built_in("standard")
    assert all(pack.traffic.kind(row.sail) for row in pack.encounters.rows if row.sail)


def test_a_chosen_one_comes_with_no_roll_and_brings_nothing_unless_the_gm_plays_it():
    table = Table().quiet_day(encounter="The press")
    assert (table.kinds, table.keys) == (["encounter", "sailed"], [])


def test_an_island_is_found_where_the_run_ends():
    table = Table().order(do.Day(hazard="none", encounter="The press"), **played("Sweet water"))
    found = table.event("place_charted")
    assert math.dist((found["x"], found["y"]), (0, 120)) == pytest.approx(4)
    assert table.event("discovered")["id"] == found["id"]


def test_on_the_day_that_she_would_arrive_a_sail_is_met_first():
    table, said = Table(), played("The press") | {"stop_for_encounters": True}
    table.state.route.y = 1150
    day = do.Day(hazard="none", encounter="The press")
    call = table.attempt(day, settled=["encounter"], **said).call
    said["rulings"][call.id] = Ruling(response="hail")
    table.order(day, settled=["encounter", call.id], **said)
    assert (table.state.stopped_for.kind, table.remaining) == ("Man-of-war", 50)


def test_an_older_packs_encounters_become_playable_and_suit_where_they_did():
    data = pack_data(built_in("standard"))
    rows = data["encounters"]["rows"]
    rows[:] = [{"name": row["name"], "text": row["text"]} for row in rows]
    rows[0]["text"] = "Our own words."
    ours, theirs = pack_from(data).encounters.rows[:2]
    assert (ours.sail, theirs.sail, theirs.within) == (None, "Revenue cutter", None)


def test_what_one_brings_is_typed_in_words(as_gm, rules):
    def typed(words):
        return save(as_gm, rules, "encounters", {"encounter-0-brings": words})

    typed("Danger The Teeth; hands −2; food +3 days; goods 1.5 tons of Salt fish")
    row = rules.pack.encounters.rows[0]
    assert (row.sail, row.place, row.place_kind) == (None, "The Teeth", "danger")
    assert row.sheet == CostOrGift(hands=-2, food_days=3, goods="Salt fish", tons=1.5)
    assert "should begin with one of sail" in typed("treasure 5").text
    assert "“many” is not a number" in typed("hands many").text
    assert "is not dice" in typed("damage lots").text


def test_a_pasted_table_may_say_where_each_suits_and_what_it_brings(as_gm, rules):
    table = (
        "d2\tEncounter\tText\tOnly in\tBrings\n1\tIce\tA berg.\twinter\t\n2\tRaid\t\t\tsail Raider"
    )
    page = save(
        as_gm, rules, "encounters", {"encounter-pasted": table, "paste": "encounter replace"}
    )
    save(as_gm, rules, "encounters", filled_in(page))
    ice, raid = rules.pack.encounters.rows
    assert (ice.text, ice.seasons, raid.text, raid.sail) == ("A berg.", ["winter"], "", "Raider")
