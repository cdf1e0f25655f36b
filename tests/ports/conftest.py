import pytest

from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import put_to_sea
from voyages.services.maps import put_on_map, show_map

TRADING = Options(cargo=True, ports=True, stores=True)


@pytest.fixture
def map(campaign):
    ports = {"Grey_Quay": (500, 300), "Holm": (620, 300), "Tarn": (500, 60)}
    map = a_map(campaign, miles_per_pixel=1, **ports)
    show_map(map=map, shown="whole")
    return map


@pytest.fixture
def voyage(campaign, map):
    """In port at Grey Quay, a day's sail from Holm, with room for 100 tons."""
    voyage = put_to_sea(
        campaign,
        legs=[TypedLeg("Holm", 120, 90)],
        options=TRADING,
        loaded={"purse": 5000, "food": 500, "water": 500},
        rules="none",
        pause="never",
    )
    put_on_map(voyage=voyage, map=map)
    voyage.refresh_from_db()
    return voyage
