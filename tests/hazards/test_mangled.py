"""Mangled input gives a result or our own error, and whatever is accepted can be played."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hazards.engine import commands as do
from hazards.engine.dice import D100, Dice, DiceError
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import built_in, pack_data, pack_from, read_pack, write_pack
from hazards.engine.rules.stores import provisions
from hazards.engine.scenarios.schema import read_scenarios
from hazards.engine.scenarios.simulation import simulate
from hazards.engine.state import SWITCHES
from hazards.reference import reference
from tests.hazards.strategies import sailing_on, seeded
from tests.hazards.table import Table
from tests.hazards.test_properties import assert_in_range

FOLDER = Path(__file__).parents[1] / "scenarios"
SCENARIOS = [
    scenario
    for name in ("orders", "ports", "routes", "wind", "open-muster")
    for scenario in json.loads((FOLDER / f"{name}.json").read_bytes())
]
PACK = pack_data(built_in("open-muster"))
del PACK["encounters"]["rows"][2:]

GONE = object()
NUMBERS = [0, 1, -1, 2, 100, 1000, 0.5, 10**30, float("inf")]
WORDS = [
    "",
    "0",
    "1d1-9",
    "100d1000+10000",
    "0-999",
    "cook",
    "fog",
    "end",
    "repeat",
    "\0",
    "\ud800",
]
SHAPES = [GONE, None, True, [], {}, [[]], {"\ud800": 1}]


def places(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from places(data[key], (*path, key))


@st.composite
def mangled(draw, data):
    """Mostly with a value of the same kind, so that much of it gets past the reader."""
    data, chance = deepcopy(data), draw(st.randoms(use_true_random=True))
    for _ in range(chance.choice([1, 1, 2])):
        *above, key = chance.choice(list(places(data)))
        holder = data
        for part in above:
            holder = holder[part]
        alike = {int: NUMBERS, float: NUMBERS, str: WORDS, bool: [True, False]}
        values = alike.get(type(holder[key]), SHAPES)
        value = chance.choice(values if chance.random() < 0.8 else NUMBERS + WORDS + SHAPES)
        if value is GONE:
            del holder[key]
        else:
            holder[key] = deepcopy(value)
    return data


@st.composite
def spliced(draw, file):
    content = file.read_bytes()
    start = draw(st.integers(0, len(content)))
    return (
        content[:start] + draw(st.binary(max_size=4)) + content[start + draw(st.integers(0, 900)) :]
    )


def assert_playable(pack):
    assert read_pack(write_pack(pack)) == pack
    reference(pack)
    switches = dict.fromkeys(SWITCHES, True)
    table = Table(pack, "warship", sailing="wind", climate=next(iter(pack.climates)), **switches)
    table.state.hold.food = table.state.hold.water = 500
    table.order(do.Depart()).order(do.PortDay())
    provisions(pack, table.state)
    chosen = [do.ChosenHazard(kind, dc) for dc in (None, 24) for kind in pack.hazards]
    days = [do.Day(hazard=it) for it in chosen if pack.hazard_rules]
    days += [do.Day(wind=do.ChosenWind(it), heave_to=it == 10) for it in (0, 10, 30, 200)]
    for day in days:
        while not table.state.ended:
            command = sailing_on(table.state, day)
            table.attempt(command, pause="officers")
            assert_in_range(table.order(command).state)
            if command is day:
                break


@pytest.mark.slow
@seeded(500)
@given(st.text(" 0123456789dD%+-−x٣²", max_size=12) | st.text())
def test_dice(text):
    with suppress(DiceError):
        assert Dice.parse(str(dice := Dice.parse(text))) == dice
    with suppress(DiceError):
        assert 1 <= D100.read(text) <= 100


@pytest.mark.slow
@seeded(400)
@given(mangled(PACK))
def test_any_pack_that_is_accepted_can_be_played(data):
    try:
        pack = pack_from(data)
    except FaultyFile:
        return
    assert_playable(pack)


@seeded(150)
@given(spliced(FOLDER / "whirlpool.toml"))
def test_pack_files(content):
    try:
        pack = read_pack(content)
    except FaultyFile:
        return
    assert_playable(pack)


@seeded(700)
@given(
    st.sampled_from(SCENARIOS).flatmap(mangled).map(json.dumps) | spliced(FOLDER / "whirlpool.json")
)
@pytest.mark.slow
def test_scenarios(content):
    with suppress(FaultyFile):
        for scenario in read_scenarios(content):
            run = simulate(scenario, FOLDER)
            assert_in_range(run.state)
            assert run.faults or len(run.steps) == len(scenario.steps)
