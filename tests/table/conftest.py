import pytest

from ships.services import fit_out
from tests.voyages.sailing import put_to_sea
from tests.voyages.test_seat import Player


@pytest.fixture
def ship(campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    ship.officers.filter(key__in=["bosun", "cook"]).update(is_player=True)
    return ship


@pytest.fixture
def voyage(campaign, ship):
    return put_to_sea(campaign, ship=ship, pause="players")


@pytest.fixture
def bosun(as_stranger, voyage):
    return Player(as_stranger, voyage, "bosun")


@pytest.fixture
def cook(as_stranger, voyage):
    return Player(as_stranger, voyage, "cook")


@pytest.fixture
def screen(as_stranger, link):
    return lambda **query: as_stranger.get(f"{link.get_absolute_url()}screen/", query)
