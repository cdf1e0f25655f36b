"""What the bridge says at a call, and of her rules, is what the voyage holds."""

from dataclasses import replace

import pytest

from hazards.engine.commands import AdoptRules, Appoint, Incident
from hazards.engine.packs import write_pack
from hazards.engine.pauses import Answer, Ruling
from hazards.engine.play import play
from hazards.engine.state import Running
from tests.voyages.sailing import hazard, mark, order, pending, put_to_sea, resolve, state
from voyages.log.gm import GmLogbook
from voyages.services.steps import adopt_rules

HELPED = Answer(1, edge="advantage", stand_in="cook")


@pytest.fixture
def fire(voyage):
    order(voyage, Appoint(post="surgeon", former_leaves=True))
    order(voyage, hazard("fire", 40))
    return voyage


def surgeons(rolls):
    return [(roll.officer, roll.edge) for roll in rolls if roll.post == "surgeon"]


def test_a_stand_in_and_advantage_last_while_the_gm_rolls_on(fire):
    mark(fire, answers={"fire.1.surgeon": HELPED}, ruling=Ruling(roll_on=True), settles=True)
    played = pending(fire).played
    rounds = surgeons(played.rolls + played.call.rows)
    assert len(rounds) > 2
    assert set(rounds) == {("cook", "advantage")}


def test_the_next_round_shows_them_and_the_gm_can_end_them(as_gm, fire):
    mark(fire, answers={"fire.1.surgeon": HELPED}, settles=True)
    form = as_gm.get(fire.get_absolute_url()).context["form"]
    assert form["fire.2.surgeon:stand_in"].value() == "cook"
    mark(fire, answers={"fire.2.surgeon": Answer()}, settles=True)
    assert surgeons(pending(fire).call.rows) == [("", "")]


def test_they_last_through_each_day_of_a_hazard_until_the_gm_ends_them(as_gm, voyage):
    def cooks(rolls):
        return [(roll.officer, roll.edge) for roll in rolls if roll.post == "cook"]

    order(voyage, Incident(title="Prize money", quality=6))
    order(voyage, hazard("infestation", 40))
    helped = Answer(1, edge="advantage", stand_in="bosun")
    mark(voyage, answers={"infestation.1.cook": helped}, settles=True)
    for _ in range(2):
        order(voyage)
        assert cooks(pending(voyage).call.rows) == [("bosun", "advantage")]
        form = as_gm.get(voyage.get_absolute_url()).context["form"]
        assert form["infestation.1.cook:stand_in"].value() == "bosun"
        mark(voyage, answers={"infestation.1.cook": helped}, settles=True)
    order(voyage)
    mark(voyage, answers={"infestation.1.cook": Answer()}, settles=True)
    assert cooks(GmLogbook(voyage).days(4, 4)[0].rolls) == [("cook", "")]
    order(voyage)
    assert cooks(pending(voyage).call.rows) == [("cook", "")]


def test_the_mutiny_check_shows_the_chance_of_mutiny(as_gm, campaign):
    voyage = put_to_sea(campaign, pause="officers")
    order(voyage, Incident(title="Short shares", quality=-14))
    order(voyage)
    line = voyage.last_step.pack.mutiny.mutiny_at
    rising = sum(die + 4 - 10 <= line for die in range(1, 21)) / 20
    assert 0 < pending(voyage).call.mutiny_chance == rising
    assert "<dt>Mutiny</dt>" in as_gm.get(voyage.get_absolute_url()).text


def test_where_it_spreads_names_each_face(as_gm, campaign):
    voyage = put_to_sea(campaign, pause="all")
    order(voyage, hazard("fire", 40))
    while ".pick." not in pending(voyage).call.id:
        resolve(voyage, 1 if pending(voyage).call.id.endswith("spread") else None)
    assert "<b>1</b> Helm" in as_gm.get(voyage.get_absolute_url()).text
    resolve(voyage, 1)
    rolls = GmLogbook(voyage).under_way(pending(voyage)).so_far.rolls
    assert next(roll for roll in rolls if ".pick." in roll.key).among[0] == "Helm"


def test_a_running_hazard_takes_the_length_that_adopted_rules_give(voyage):
    pack = voyage.last_step.pack
    now = replace(state(voyage), day=5, hazards=[Running("infestation", 15)])
    timed = replace(pack.hazards["infestation"], days=3)
    pack = replace(pack, hazards=pack.hazards | {"infestation": timed})
    played = play(pack, now, AdoptRules(), voyage.dice(5))
    assert played.state.hazards == [Running("infestation", 15, last_day=7)]


def test_the_bridge_says_when_her_rules_have_a_newer_version(as_gm, campaign, voyage):
    toml = write_pack(voyage.last_step.pack)
    rules = campaign.house_rules.create(name="Ours", toml=toml)
    voyage = put_to_sea(campaign, rules=rules.choice)

    def says_so():
        return "newer-rules" in as_gm.get(voyage.get_absolute_url()).text

    assert not says_so()
    rules.toml = toml.replace("hp_price = ", "hp_price = 1")
    rules.save()
    assert says_so()
    adopt_rules(voyage=voyage, revision=voyage.revision, rules=rules.choice)
    assert not says_so()
