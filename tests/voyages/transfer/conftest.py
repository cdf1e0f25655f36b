import json
from pathlib import Path

import pytest

from tests.voyages.transfer.samples import build_campaign

FIXTURE = Path(__file__).parents[2] / "fixtures" / "campaign-v1.json"


@pytest.fixture
def rich(gm):
    return build_campaign(gm)


@pytest.fixture
def document():
    return json.loads(FIXTURE.read_bytes())
