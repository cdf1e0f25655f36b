"""Dice of several kinds, and dice that are multiplied, from the form to the export."""

import pytest

from hazards.engine.state import Options
from hazards.services import add_house_rules
from tests.hazards.test_packs import house
from tests.voyages.sailing import hazard, order, post, put_to_sea, resolve, state
from tests.voyages.test_calls import answer, rolls
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.log.rolls import tell_roll


def log_damage(client, voyage, **typed):
    return post(client, voyage, "order-incident", dialog=True, headline="Rammed", **typed)


def account(voyage, day):
    return " ".join(Entry(GmLogbook(voyage).days(day, day)[0], "Petrel").account)


def test_an_incident_rolls_every_die_and_takes_its_type_from_them(as_gm, voyage):
    log_damage(as_gm, voyage, damage="1d8+30+2d6 piercing", damage_type="bludgeoning")
    (roll,) = rolls(voyage, 0).values()
    assert (len(roll.faces), roll.value, roll.total) == (3, sum(roll.faces), roll.value + 30)
    assert f"1d8+2d6 shows {roll.value} +30 = {roll.total}" in str(tell_roll(roll))
    assert f"{roll.total} piercing damage" in account(voyage, 0)


@pytest.fixture
def at_the_damage(campaign):
    effects = '[{ effect = "damage", dice = "(1d8+2d6) × 10 + 1 cold", to = "hull" }]'
    pack = house(f"hazards.fog.results.total_failure.effects = {effects}")
    choice = add_house_rules(campaign=campaign, pack=pack).choice
    voyage = put_to_sea(
        campaign, rules=choice, pause="all", options=Options(repair=False, morale=False)
    )
    order(voyage, hazard("fog"))
    resolve(voyage, 1)
    return voyage


def test_a_pause_asks_for_the_sum_of_all_the_dice(as_gm, at_the_damage):
    voyage = at_the_damage
    assert "1d8+2d6" in as_gm.get(voyage.get_absolute_url()).text
    assert "1d8+2d6 shows 3 to 20, not 21" in answer(as_gm, voyage, roll__value="21").text
    answer(as_gm, voyage, roll__value="19")
    assert state(voyage).ship.hull.hp == 300 - 191
    assert "191 cold damage" in account(voyage, 1)
    (day,) = PlayersLogbook(voyage).days(1, 1)
    assert "1d8+2d6 shows 19 × 10 +1 = 191" in str(tell_roll(day.rolls[-1]))
