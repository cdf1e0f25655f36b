"""Which encounter the die brings, by range or by weight."""

import pytest

from hazards.engine.faults import FaultyFile
from hazards.reference import reference
from tests.hazards.table import Table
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
