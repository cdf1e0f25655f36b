import pytest

from ships.services import fit_out


@pytest.fixture
def ship(campaign):
    return fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
