"""What an absent player is told of a dull week, a disastrous one and two months at sea."""

import pytest

from hazards.engine.commands import (
    Anchor,
    CallOff,
    EndChase,
    EndMutiny,
    EndWreck,
    Incident,
    Meet,
    Refit,
    SetState,
    TheirHalf,
)
from hazards.engine.dice import Dice
from hazards.engine.events.port import PrizeSold
from hazards.engine.state import Options
from recaps import queries
from recaps.draft import LENGTH
from recaps.reckoning import gains
from recaps.text import fits_discord
from ships.services import fit_out
from tests.chase.sails import MARIGOLD
from tests.company import fleet
from tests.recaps.sessions import end, sail
from tests.voyages.sailing import hazard, holder, order, pending, put_to_sea, resolve, story
from voyages.services.notes import write_notes
from voyages.services.rewrites import rewrite_day


def recap(campaign):
    return queries.wording(end(campaign))


def lines(text):
    return dict(line.split(": ", 1) for line in text.splitlines() if ": " in line)


def face(voyage, kind, die, days=None):
    order(voyage, hazard(kind, days=days))
    while pending(voyage):
        resolve(voyage, die)


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, miles=9_000)


def test_a_dull_week_is_three_lines(campaign, voyage):
    sail(voyage, 7)
    assert recap(campaign).text == (
        "Petrel set out from Grey Quay and sailed 840 miles in seven days, bound for Far Skerry. "
        "Nothing troubled her.\n\n"
        "Where she lies: At sea, 8,160 miles from Far Skerry.\n"
        "How she stands: Hull sound. 30 hands, willing."
    )


def test_a_disastrous_week_names_the_cause_the_dead_and_what_is_left(campaign):
    loaded = {"food": 900, "water": 900, "purse": 10}
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded=loaded)
    sail(voyage, 1)
    end(campaign)
    sail(voyage, 1)
    order(voyage, Incident(title="Pirates boarded her", hands=-4, gold=200, water=-900))
    bosun = holder(voyage, "bosun")
    order(voyage, SetState(person=bosun.key, state="dead"))
    write_notes(voyage=voyage, day=2, texts={"public": ("", "They took **the idol**.")})
    sail(voyage, 1)
    order(voyage, Incident(title="A reef", damage=Dice.parse("400"), threshold=False))
    order(voyage, EndWreck(outcome="afloat"))
    drafted = recap(campaign)
    told = lines(drafted.text)
    assert drafted.title == "Nearly lost on the way to Far Skerry"
    assert drafted.text.startswith("Petrel sailed 240 miles in two days")
    assert told["Day 2"].startswith("Pirates boarded her.")
    assert told["Day 2"].endswith("They took the idol.")
    assert "A reef." in told["Day 3"]
    assert told["Hurt or lost"] == f"{bosun.name} is dead. Four hands lost."
    assert told["Gained"] == "200 gp into the purse."
    assert "no water" in told["How she stands"]


@pytest.mark.slow
def test_two_months_keep_the_mutiny_and_count_the_rest(campaign, voyage):
    for week in range(10):
        sail(voyage, 5)
        face(voyage, "fire" if week == 1 else "fog", 20)
        if week == 4:
            order(voyage, Incident(title="Short shares", quality=-20))
            while voyage.status != "mutiny":
                face(voyage, "conflict", 1)
            order(voyage, EndMutiny(outcome="quelled"))
            order(voyage, Incident(title="Fair shares", quality=20))
    drafted = recap(campaign)
    days = [lead for lead in lines(drafted.text) if lead.startswith("Day")]
    firsts = [int(lead.split()[1].partition("–")[0]) for lead in days]
    assert (drafted.title, firsts) == ("Mutiny on the way to Far Skerry", sorted(firsts))
    assert "Day 12" in days
    assert lines(drafted.text)["Also"].startswith("fog (")
    assert len(drafted.text) <= LENGTH
    assert fits_discord(drafted.title, drafted.text)


def test_a_storm_of_three_days_is_one_moment_and_a_waiting_check_is_named(campaign, voyage):
    face(voyage, "storm", 20, days=3)
    for _ in range(2):
        order(voyage)
        resolve(voyage, 20)
    order(voyage, hazard("fire"))
    told = lines(recap(campaign).text)
    assert "Days 1–3" in told
    assert told["Left off"] == "Fire, on day 4, with the dice still to roll."


def test_a_fight_keeps_its_title_and_a_rewritten_day_the_gms_words(campaign, voyage):
    sail(voyage, 1)
    order(voyage, Incident(title="Boarded by the Red Gull", fight=True))
    sail(voyage, 1)
    rewrite_day(voyage=voyage, day=2, headline="The oath", story="They swore on the bell.")
    drafted = recap(campaign)
    told = lines(drafted.text)
    assert told["Day 1"] == "Boarded by the Red Gull."
    assert told["Day 2"] == "The oath. They swore on the bell."
    assert drafted.title == "The oath"


def test_a_chapter_spans_voyages_and_ships(campaign, voyage):
    sail(voyage, 1)
    order(voyage, CallOff())
    sail(put_to_sea(campaign, ship=voyage.ship, origin="The Deeps"), 2)
    for name in ("Tern", "Skua", "Auk"):
        put_to_sea(campaign, ship=fit_out(campaign=campaign, name=name, preset="sailing-ship"))
    text = recap(campaign).text
    assert "360 miles in three days, over two voyages" in text
    assert lines(text)["Auk"] == "At sea, 1,200 miles from Far Skerry."


def test_what_happens_later_on_the_same_day_is_told_once(campaign, voyage):
    sail(voyage, 1)
    order(voyage, Incident(title="A whale"))
    first = end(campaign)
    order(voyage, Incident(title="A squid"))
    texts = [recap(campaign).text, queries.wording(first).text]
    assert [("whale" in text, "squid" in text) for text in texts] == [(False, True), (True, False)]


def test_money_that_is_spent_is_no_loss(campaign):
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded={"purse": 50})
    order(voyage, Incident(title="A toll", gold=-20))
    told = lines(recap(campaign).text)
    assert (told["Spent"], "Hurt or lost" in told) == ("20 gp out of the purse.", False)


def test_a_second_voyage_begins_a_paragraph(campaign, voyage):
    face(voyage, "fog", 20)
    order(voyage, CallOff())
    later = put_to_sea(campaign, ship=voyage.ship, origin="Ness")
    face(later, "fire", 20)
    first, second = recap(campaign).text.split("\n\nA new voyage: from Ness for Far Skerry.\n")
    assert (first.count("Day 1:"), second.count("Day 1:")) == (1, 1)


def test_a_storm_that_ended_well_is_told_with_the_day_that_did_not(campaign, voyage):
    face(voyage, "storm", 1, days=2)
    order(voyage)
    while pending(voyage):
        resolve(voyage, 20)
    order(voyage, Anchor())
    drafted = recap(campaign)
    began, went = story(voyage, 1).split(". ")[:2]
    assert f"{began}. {went}." in lines(drafted.text)["Days 1–2"]
    assert drafted.title == "Storm on the way to Far Skerry"


def test_a_prize_is_gained_once_and_her_fight_opens_the_day(campaign):
    voyage = fleet.flagship(campaign)
    fleet.order(voyage)
    fleet.order(voyage, Meet(ship=MARIGOLD, response="chase"))
    fleet.order(voyage, EndChase(outcome="alongside"))
    fleet.order(voyage, Incident(title="Boarded her", fight=True, theirs=TheirHalf(fate="struck")))
    fleet.capture(voyage, "Marigold")
    text = recap(campaign).text
    assert lines(text)["Day 1"].startswith("Boarded her. ")
    assert text.count("Marigold taken as prize") == 1
    assert "Marigold was taken as a prize" in text
    assert "Day 0" not in text


def test_the_price_of_a_prize_is_among_the_gains():
    sold = PrizeSold(name="Gull", price=4500)
    assert [*gains("Petrel", [sold])] == ["4,500 gp for Gull"]


def test_days_in_the_yard_are_no_days_of_sailing(campaign):
    voyage = put_to_sea(campaign, miles=240)
    sail(voyage, 2)
    order(voyage, Incident(title="A reef", damage=Dice.parse("30")))
    order(voyage, Refit(days=1, price=600))
    assert voyage.day == 3
    told = recap(campaign).text
    assert "sailed 240 miles in two days and lay one day in port." in told
    assert lines(told)["Spent"] == "600 gp on a refit."
