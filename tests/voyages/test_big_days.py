from dataclasses import replace

import pytest

from aims.services import make_counter
from hazards.engine.commands import (
    Buy,
    ChaseRound,
    EndChase,
    Fate,
    Incident,
    Meet,
    Speak,
    TheirHalf,
)
from hazards.engine.events import chase, crew, hazards, orders, sailing
from hazards.engine.others import OtherShip
from tests.company import fleet
from tests.voyages.sailing import state
from tests.voyages.test_voice import entry, told
from voyages.log.players import PlayersLogbook

MARIGOLD = OtherShip(id="m", name="Marigold", pace=60, at=(5, 5), hands=12, known=True)


@pytest.fixture
def alongside(campaign):
    voyage = fleet.flagship(campaign)
    fleet.order(voyage)
    fleet.order(voyage, Meet(ship=MARIGOLD, response="chase"))
    fleet.order(voyage, EndChase(outcome="alongside"))
    return voyage


def boarding(voyage, **more):
    wick = state(voyage).crew.officers[2]
    fight = Incident(
        title="Boarded the smuggler",
        fight=True,
        hands=-2,
        gold=420,
        casualties=[Fate(wick.id, "hurt", 14)],
        loot=[
            Buy(goods="Brandy", tons=6, price=0),
            Buy(goods="Opium", tons=1, price=0, secret=True),
        ],
        theirs=TheirHalf(fate="struck"),
    )
    fleet.order(voyage, replace(fight, **more))
    fleet.capture(voyage, "Marigold", hands=4)
    return wick.name


def test_a_chase_a_fight_and_a_prize_are_one_paragraph_with_the_figures_beneath(alongside):
    wick = boarding(alongside)
    day = entry(alongside, 1, PlayersLogbook)
    _, chased, _, *rest = day.story.split(". ")
    assert day.headline == "Boarded the smuggler"
    assert chased == "They gave chase, and ran her down"
    assert rest == [
        "She struck her colours",
        f"All told, it cost two hands and a wound to {wick}, "
        "and won them six tons of brandy and a sum in coin",
        "They took her as a prize, and four hands went across to sail her.",
    ]
    assert f"{wick} laid up until day 14 · purse +420 gp · 6 tons of Brandy won" in day.figures
    assert "Opium" not in day.figures
    assert entry(alongside, 1).story == day.story
    assert "1 ton of Opium (secret) won" in entry(alongside, 1).figures


def test_the_gms_words_stand_for_the_fight_between_the_chase_and_the_prize(alongside):
    boarding(alongside, text="It was over before the kettle boiled")
    day = entry(alongside, 1, PlayersLogbook)
    assert day.story.split(". ")[1:] == [
        "They gave chase, and ran her down",
        "It was over before the kettle boiled",
        "They took Marigold as a prize, and four hands went across to sail her.",
    ]
    assert "Brandy won · Marigold struck her colours" in day.figures


def test_plunder_with_no_fight_is_part_of_the_paragraph(alongside):
    boarding(alongside, title="She gave up her cargo", fight=False, hands=0, casualties=[])
    day = entry(alongside, 1)
    assert day.headline == "Marigold taken"
    assert day.story.split(". ")[2:5] == [
        "She gave up her cargo",
        "That won them six tons of brandy and a sum in coin",
        "She struck her colours",
    ]


def test_a_prize_that_strikes_heads_the_day_and_opens_her_own_log(alongside):
    fleet.order(alongside, Speak(word="she_strikes"))
    prize = fleet.capture(alongside, "Marigold", hands=4)
    assert entry(alongside, 1).headline == "Marigold taken"
    assert entry(prize, 0).opening.startswith(
        "Petrel took her as a prize, and put four hands aboard"
    )


def test_a_stranger_is_not_named_by_her_chase(campaign):
    voyage = fleet.flagship(campaign)
    fleet.order(voyage)
    fleet.order(voyage, Meet(ship=replace(MARIGOLD, known=False), response="flee"))
    fleet.order(voyage, ChaseRound(gambit="ruse"))
    fleet.order(voyage, EndChase(outcome="escaped"))
    day = entry(voyage, 1)
    assert day.story.endswith("In the end they shook her off.")
    assert "They ran for it. " in day.story
    assert "tried a ruse" in day.story
    assert "Marigold" not in day.story + day.headline + day.figures


@pytest.mark.parametrize(
    ("aim", "outcome", "by", "story"),
    [
        ("catch", "escaped", "gap", "They gave chase to de Witt, but she drew clean away."),
        ("flee", "alongside", "gap", "They ran from de Witt, but she overhauled them."),
        ("flee", "escaped", "night", "They ran from de Witt, and gave her the slip at nightfall."),
    ],
)
def test_a_plain_chase_is_one_sentence(aim, outcome, by, story):
    her = {"other": None, "ship": "de Witt", "aim": aim}
    ended = chase.ChaseEnded(**her, outcome=outcome, by=by, gap=6, rounds=6, gambits=[])
    assert told(chase.ChaseBegan(**her), ended).story == story


def test_a_day_is_told_in_order_and_its_evening_last():
    day = told(
        sailing.PassedWaypoint(place="Gull Rock"),
        crew.MoraleChecked(officer="Wick", passed=True),
        crew.MoodChanged(mood="willing"),
        hazards.IncidentLogged(title="A whale"),
        orders.Steered(heading=90, gave_up=""),
        crew.MutinyEnded(outcome="quelled"),
    )
    at = [day.story.index(it) for it in ("Gull Rock", "A whale", "steered", "mutiny", "Wick")]
    assert at == sorted(at)


def test_a_counter_that_rises_with_a_prize_does_not_part_her_from_her_crew(alongside):
    make_counter(voyage=fleet.fresh(alongside), name="Wrath", top=4, with_prizes=True)
    boarding(alongside)
    assert entry(alongside, 1).story.endswith(
        "as a prize, and four hands went across to sail her. Wrath rose to 1 of 4."
    )


def test_a_stranger_is_named_when_she_is_taken(campaign):
    voyage = fleet.flagship(campaign)
    fleet.order(voyage, Meet(ship=replace(MARIGOLD, known=False), response="hail"))
    fleet.order(voyage, Speak(word="she_strikes"))
    fleet.capture(voyage, "Marigold")
    assert "Her name was Marigold. They took her as a prize" in entry(voyage, 0).story


def test_what_is_thrown_over_in_a_chase_is_named(campaign):
    voyage = fleet.flagship(campaign)
    fleet.order(voyage, Buy(goods="Rum", tons=60, price=0))
    fleet.order(voyage, Buy(goods="Opium", tons=2, price=0, secret=True))
    fleet.order(voyage, Meet(ship=MARIGOLD, response="flee"))
    fleet.order(voyage, ChaseRound(gambit="lighten"))
    assert "They threw 30 tons of rum over the side" in entry(voyage, 0, PlayersLogbook).story


def test_those_saved_from_her_are_counted_among_the_hands(alongside):
    boarding(alongside, theirs=TheirHalf(fate="struck", survivors=3))
    assert f"{state(alongside).crew.hands} hands aboard" in entry(alongside, 1).figures


def test_a_lane_is_joined_and_not_passed():
    assert told(sailing.PassedWaypoint(place="the lane")).story == "She joined the lane."
