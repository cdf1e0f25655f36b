import pytest

from hazards.engine import commands as do
from hazards.engine.dice import Dice
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.services import fit_out
from tests.company.fleet import fresh, order, send
from tests.voyages.sailing import put_to_sea, state, story
from voyages.company import rescuers
from voyages.models import Voyage
from voyages.services.crossing import take_off_survivors


def in_port(campaign, name, **more):
    ship = fit_out(campaign=campaign, name=name, preset="cog")
    return put_to_sea(campaign, ship=ship, options=Options(route=True, ports=True), **more)


def wreck(voyage):
    order(voyage, do.Incident(title="Holed", damage=Dice.parse("900")))
    order(voyage, do.EndWreck(outcome="lost"))
    return fresh(voyage)


def test_the_people_of_a_ship_wrecked_in_port_are_taken_off_by_one_that_lies_there(campaign):
    tern = in_port(campaign, "Tern")
    in_port(campaign, "Skua", origin="Other Quay")
    gull = wreck(in_port(campaign, "Gull"))
    assert rescuers(gull) == [tern]
    take_off_survivors(voyage=gull, revision=gull.revision, rescuer=tern, hands=5, people=[])
    assert (state(gull).crew.hands, state(tern).crew.hands) == (7, 17)
    assert Voyage.objects.order_by(*Voyage.LAST_PLAYED_FIRST).first() == tern


@pytest.mark.parametrize(("miles", "reached"), [(5, True), (50, False)])
def test_a_ship_in_port_reaches_a_wreck_that_is_within_sight(campaign, miles, reached):
    tern = in_port(campaign, "Tern")
    gull = in_port(campaign, "Gull", legs=[TypedLeg("The Roads", miles, anchorage=True)])
    order(gull)
    assert state(gull).status == "at_anchor"
    assert rescuers(wreck(gull)) == [tern] * reached


def test_the_flagships_log_tells_of_the_loss_and_names_the_survivors_together(petrel, gull):
    order(petrel)
    people = state(petrel).crew.officers[-2:]
    send(petrel, gull, people=people, food=10, water=20)
    gull = wreck(gull)
    people = state(gull).crew.officers[-2:]
    take_off_survivors(voyage=gull, revision=gull.revision, rescuer=petrel, hands=2, people=people)
    one, other = (each.name for each in people)
    assert story(petrel, 1).endswith(
        f"{one} and {other} went across to Gull. "
        "She sent 10 rations of food and 20 rations of water across to Gull. "
        f"They saw Gull go down. {one}, {other} and two hands came aboard from Gull."
    )


def test_a_consort_that_is_called_off_has_only_parted(petrel, gull):
    order(gull, do.CallOff())
    assert story(petrel, 0).endswith("She parted company with Gull.")
