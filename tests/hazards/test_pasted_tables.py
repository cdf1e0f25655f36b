"""Tables as they come off the clipboard."""

import pytest

from hazards.editor.pasted_tables import MOST_LETTERS, PasteError, read_table
from hazards.engine.packs.tables import Span


def rows(text):
    return [(str(row.roll or row.weight or ""), *row.cells) for row in read_table(text).rows]


@pytest.mark.parametrize(
    ("typed", "span"),
    [("96–00", (96, 100)), ("00", (100, 100)), ("01-05", (1, 5)), ("0", (0, 0)), ("00-02", (0, 2))],
)
def test_a_d100_shows_100_as_00(typed, span):
    assert Span.parse(typed) == Span(*span)


@pytest.mark.parametrize(
    "text",
    [
        "1–3 A derelict with no boats\n4 Whales\n5–00 Nothing",
        "\ufeff01-03. A derelict with no boats\r\n\r\n04. Whales\r\n05 to 00: Nothing\r\n",
        "Open Water\nd100 Encounter\n1–3 A derelict with no boats\n4 Whales\n5–00 Nothing",
        "100 Things at Sea\n1–3 A derelict with no boats\n4 Whales\n5–00 Nothing",
        "d100\tEncounter\n1–3\tA derelict with no boats\t\n\t\n4\tWhales\n5–100\tNothing",
        "```\n1–3 A derelict with no boats\n4 Whales\n5–00 Nothing\n```",
        "d100;Encounter\n1-3;A derelict with no boats\n4;Whales\n5-100;Nothing",
        '"Name","d100"\n"A derelict with no boats","1-3"\n"Whales","4"\n"Nothing","5-100"',
        "Encounter\tRoll\nA derelict with no boats\t1-3\nWhales\t4\nNothing\t5-100",
        '1-3\t"A derelict\nwith no boats"\n4\tWhales\n5-100\tNothing',
        "1–3 A derelict\nwith no boats\n4 Whales\n5–00 Nothing",
        "1–3\nA derelict\nwith no boats\n4\nWhales\n5–00\nNothing",
        "d100 Sight\n1 — 3\xa0A derelict with no boats\n4 - Whales\nd100 Sight\n5–00 Nothing",
        "| d100 | What |\n|:-:|---|\n| 1–3 | A derelict with no boats |\n| 4 | Whales |\n"
        "| 5–00 | **Nothing** |",
    ],
)
def test_one_table_however_it_was_copied(text):
    assert rows(text) == [
        ("1-3", "A derelict with no boats"),
        ("4", "Whales"),
        ("5-100", "Nothing"),
    ]


def test_a_wrapped_line_may_begin_with_a_number():
    assert rows("1 A raft with\n2 men and a shark\n20 feet long\n2 A black-\nflagged sloop") == [
        ("1", "A raft with 2 men and a shark 20 feet long"),
        ("2", "A black-flagged sloop"),
    ]


def test_rows_may_begin_with_small_letters_or_numbers():
    assert rows("1-2 foul rations\n3 2d4 sharks") == [("1-2", "foul rations"), ("3", "2d4 sharks")]


def test_weights_are_known_by_their_heading():
    assert rows("Text\tWeight\tName\nA pod.\t3\tWhales\nCold.\t\tIce") == [
        ("3", "Whales", "A pod."),
        ("", "Ice", "Cold."),
    ]


def test_a_list_with_no_numbers_has_a_row_to_a_line():
    assert rows("• A derelict\nwith no boats\n• Whales") == [
        ("", "A derelict with no boats"),
        ("", "Whales"),
    ]


def test_only_a_spreadsheets_own_quotation_marks_are_taken_off():
    assert rows('1\t"Black" Jack\n2\t"""Red"" Anne"\n3\t"Ahoy"') == [
        ("1", '"Black" Jack'),
        ("2", '"Red" Anne'),
        ("3", '"Ahoy"'),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d20\tEncounter", "no rows"),
        ("03-Jan\tA derelict\n4\tWhales", "“03-Jan” is not a range"),
        ("6-4 Whales", "runs backwards"),
        ("1 Whales\n2", "Row 2 has a number, but nothing"),
        ("Weight\tName\nmany\tWhales", "“many” is not a weight"),
        ("Whales\n" * 201, "at most 200 rows"),
        ("x" * (MOST_LETTERS + 1), "at most 130,000 characters"),
    ],
    ids=lambda it: it[:20],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(PasteError, match=message):
        read_table(text)
