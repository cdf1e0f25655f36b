"""A cruise that goes astray."""

import pytest

from hazards.engine.route import Leg
from tests.land.test_shore import Coasting, box

FAR_OFF = box(900, 900, 950, 950)
NORTH_EAST, EAST = 2, 3


def bends_after_straying(die, land=FAR_OFF, cruising=True):
    table = Coasting(land, legs=[Leg("There", 0, 600, cruising=cruising)], navigation=True)
    table.quiet_day({"navigation.check": 1, "course.astray": die})
    return [(round(x), round(y)) for x, y in table.state.route.leg.bends]


@pytest.mark.parametrize(("die", "bends"), [(1, []), (NORTH_EAST, [(0, 85)]), (EAST, [(0, 0)])])
def test_she_steers_back_for_the_nearest_point_of_her_lane(die, bends):
    assert bends_after_straying(die) == bends


def test_on_a_passage_or_with_land_between_she_holds_on():
    assert bends_after_straying(NORTH_EAST, cruising=False) == []
    assert bends_after_straying(NORTH_EAST, land=box(20, 75, 40, 95)) == []
