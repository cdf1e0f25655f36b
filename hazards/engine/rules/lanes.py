"""The traffic that she meets on a lane."""

import math
from collections.abc import Collection, Sequence

from hazards.engine import traffic
from hazards.engine.lanes import LaneWay, abeam, towards
from hazards.engine.route import Spot
from hazards.engine.rules import meetings
from hazards.engine.step import LiveStep

# A day that ends just at the range is within it, whatever the floats say.
_TOLERANCE = 1e-6


def watch_for_traffic(
    step: LiveStep, lanes: Sequence[LaneWay], taken: Collection[str], sailing_on: bool
) -> None:
    """One roll a day, however many lanes meet there, as they do off a port."""
    state, table = step.state, step.pack.traffic
    if state.stopped_for or state.status not in ("at_sea", "at_anchor"):
        return
    here = state.route.x, state.route.y
    near, lane = min(((min(abeam(it.way, here)), it) for it in lanes), key=lambda each: each[0])
    if near.off > table.range + _TOLERANCE:
        return
    # A pause for this roll would tell the table of a hidden lane.
    rolling_on, step.rolling_on = step.rolling_on, True
    face = step.roll_die("lane.sail", table.die)
    step.rolling_on = rolling_on
    if face < table.at_least:
        return
    from_end = step.dice.throw(state.day, "lane.from", 1, 2)[0] - 1
    port = lane.end if from_end else lane.start
    drawn = traffic.draw(step.pack, step.dice, state.day, "lane", port=port, taken=taken)
    at = towards(near.spot, lane.way[near.corner + from_end], table.range / 2)
    cruising = bool(state.route.ahead) and state.route.leg.cruising
    passes = sailing_on and not (cruising or drawn.hostile)
    meetings.meet(step, drawn.lying(at), "stand_on" if passes else None)


def regain(step: LiveStep, left_at: Spot) -> None:
    """Astray on a cruise, she steers back for her lane. Straight on, she would meet no traffic."""
    route, coast = step.state.route, step.coast
    if not (route.ahead and route.leg.cruising):
        return
    here, corner = (route.x, route.y), route.leg.corners[0]
    (near,) = abeam([left_at, corner], here)
    if near.off <= step.pack.traffic.range or math.dist(near.spot, corner) < 1:
        return
    if coast is None or (coast.is_clear(here, near.spot) and coast.is_clear(near.spot, corner)):
        route.change_bends(added=(near.spot,))
