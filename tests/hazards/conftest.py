import pytest

from hazards.engine.packs import built_in
from hazards.services import add_house_rules


@pytest.fixture
def rules(campaign):
    return add_house_rules(campaign=campaign, pack=built_in("standard"))
