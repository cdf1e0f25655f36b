"""Another app's part of an export."""

import json

import pytest
from pydantic import TypeAdapter

from hazards.engine.faults import Fault
from tests.voyages.transfer.trips import content, imported
from voyages.transfer import parts
from voyages.transfer.reading import BadExport


@pytest.fixture
def restored(monkeypatch):
    """Registers a part that numbers the ships, and gives what it is asked to restore."""
    restored = []
    part = parts.Part(
        shape=TypeAdapter(list[int]),
        write=lambda rows: list(range(len(rows.ships))),
        check=lambda copy, export: [Fault((0,), "no such ship")] * (copy[0] >= len(export.ships)),
        restore=lambda copy, rows: restored.extend(rows.ships[at] for at in copy),
        describe=lambda copy: "flags",
    )
    monkeypatch.setitem(parts.PARTS, "flags", part)
    return restored


def test_a_part_is_left_out_while_it_is_empty(campaign, restored):
    assert "parts" not in content(campaign)


def test_a_part_is_restored_against_the_new_rows(gm, voyage, restored):
    for thing in (voyage, voyage.ship.campaign):
        ships = imported(gm, json.dumps(content(thing)).encode()).ships
        assert [restored.pop()] == ships != [voyage.ship]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"flags": ["red"]}, "parts.flags, row 1: Input should be a valid integer"),
        ({"flags": [3]}, "parts.flags, row 1: no such ship"),
        ({"pennants": []}, "no part called “pennants”"),
    ],
)
def test_a_faulty_part_is_refused_by_name(gm, voyage, restored, given, said):
    with pytest.raises(BadExport, match=said):
        imported(gm, json.dumps(content(voyage) | {"parts": given}).encode())
