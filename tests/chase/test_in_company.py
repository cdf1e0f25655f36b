import pytest

from hazards.engine.commands import Meet
from hazards.engine.rules import chase
from tests.chase.sails import MARIGOLD
from tests.company.fleet import capture, flagship, fresh, order
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook


@pytest.mark.parametrize(("response", "edge"), [("chase", 0), ("flee", -5)])
def test_a_slow_prize_hinders_a_flight_but_not_a_pursuit(campaign, response, edge):
    petrel = flagship(campaign)
    capture(petrel)
    order(petrel, Meet(ship=MARIGOLD, response=response))
    head = (petrel := fresh(petrel)).last_step
    assert chase.modifier(head.pack, head.state, head.state.chase, MARIGOLD) == edge
    assert PlayersLogbook(petrel).condition.meeting == GmLogbook(petrel).condition.meeting
