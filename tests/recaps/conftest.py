import pytest

from tests.voyages.sailing import put_to_sea


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, pause="never")
