import pytest

from hazards.engine.commands import EndMutiny, Incident
from hazards.engine.dice import Dice
from tests.voyages.sailing import hazard, order, put_to_sea, resolve
from voyages.services.notes import write_notes


@pytest.fixture
def voyage(campaign):
    """Three quiet days, a quarrel that ends in mutiny on the fourth, and then pirates."""
    voyage = put_to_sea(campaign, rules="open-muster")
    for _ in range(3):
        order(voyage)
    order(voyage, hazard("conflict", 25))
    resolve(voyage, 1)
    order(voyage, EndMutiny(outcome="quelled"))
    order(voyage, Incident(title="Pirates", damage=Dice(0, 0, 40), hands=-2))
    texts = {"public": ("", "We buried **two** at sea."), "gm": ("", "The mate is a spy.")}
    write_notes(voyage=voyage, day=4, texts=texts)
    return voyage
