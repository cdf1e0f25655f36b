"""Every scenario in this folder goes as written, and uses every die that it gives."""

from pathlib import Path

import pytest

from hazards.engine.scenarios.schema import read_scenarios
from hazards.engine.scenarios.simulation import simulate

FOLDER = Path(__file__).parent
SCENARIOS = [
    pytest.param(scenario, id=f"{file.stem}: {scenario.name}")
    for file in sorted(FOLDER.glob("*.json"))
    for scenario in read_scenarios(file.read_bytes())
]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(scenario):
    run = simulate(scenario, FOLDER)
    assert [str(fault) for fault in run.faults] == []
    assert [step["unused_dice"] for step in run.steps] == [[]] * len(scenario.steps)
