import pytest

from ships.services import fit_out
from tests.company.fleet import TRADING
from tests.voyages.sailing import put_to_sea


@pytest.fixture
def ship(campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    ship.officers.filter(key="bosun").update(is_player=True)
    return ship


@pytest.fixture
def voyage(campaign, ship):
    return put_to_sea(campaign, ship=ship, options=TRADING)
