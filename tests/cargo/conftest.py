import pytest

from hazards.engine.state import Options
from tests.voyages.sailing import put_to_sea

TRADING = Options(cargo=True, ports=True)


@pytest.fixture
def voyage(campaign):
    """In port at Grey Quay, a day's sail from Far Skerry, with room for 100 tons."""
    return put_to_sea(campaign, miles=120, options=TRADING, loaded={"purse": 5000})
