"""Sighting, against a slow and obvious watch."""

import math
from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from hazards.engine.commands import Day
from hazards.engine.dice import SeededDice
from hazards.engine.events import all_of
from hazards.engine.events.places import Discovered
from hazards.engine.packs import built_in
from hazards.engine.places import Landmark
from hazards.engine.play import play
from hazards.engine.rules.sighting import within_reach
from hazards.engine.scenarios.schema import Scenario
from hazards.engine.scenarios.start import starting_state

PACK = built_in("standard")
MILES = st.floats(-150, 150)


@given(
    heading=st.floats(0, 360),
    sailing=st.sampled_from(["pace", "wind"]),
    seed=st.text("abc", max_size=6),
    place=st.builds(
        Landmark, st.just("a"), st.just("A"), st.just("sight"), MILES, MILES, st.floats(1, 150)
    ),
)
def test_she_sights_what_her_run_nears_and_sailing_past_changes_nothing(
    heading, sailing, seed, place
):
    scenario = Scenario(
        ship={"preset": "sailing-ship"}, heading=heading, rules={"sailing": sailing}
    )
    state, dice = starting_state(scenario, PACK), SeededDice(seed)
    alone = play(PACK, state, Day(), dice)
    watched = play(PACK, state, Day(places=tuple(within_reach(PACK, state, [place]))), dice)
    assert replace(watched.state, in_sight=()) == alone.state

    end = alone.state.route
    steps = [(end.x * part / 500, end.y * part / 500) for part in range(501)]
    nearest = min(math.dist(spot, (place.x, place.y)) for spot in steps)
    assume(abs(nearest - place.range) > 0.5 and not 0 < end.sailed < 1e-6)
    sighted = bool(all_of(Discovered, watched.events))
    assert sighted == (end.sailed > 0 and nearest < place.range)
