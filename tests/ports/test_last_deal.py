from dataclasses import replace

from hazards.engine.commands import Correct
from tests.ports.ashore import screen
from tests.voyages.sailing import order, state


def test_undo_ashore_leaves_an_edit_to_the_bridge(as_gm, voyage):
    before = state(voyage).sheet
    after = replace(before, crew=replace(before.crew, hands=20))
    order(voyage, Correct(before=before, after=after))
    assert screen(as_gm, voyage).latest == ""
