"""Rolls that the GM calls for, and those that a player offers to make."""

import pytest
from django.urls import reverse

from hazards.engine.commands import Appoint, CallOff, SetState
from tests.voyages.sailing import (
    hazard,
    holder,
    mark,
    order,
    pending,
    post,
    put_to_sea,
    resolve,
    story,
)
from tests.voyages.transfer.trips import file_of, imported
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.services.undo import undo


def call_for(client, voyage, **typed):
    reply = post(client, voyage, "ask-table", dialog=True, kind="skill", **typed)
    assert reply.status_code == 204
    return {row.officer: row for row in pending(voyage).call.rows}


def test_every_player_rolls_and_the_last_die_ends_it(as_gm, gm, voyage, bosun, cook):
    rows = call_for(as_gm, voyage, skill="perception", dc="15", reason="to spot the reef")
    assert "Your roll: Perception +4" in cook.page()
    bosun.roll(rows["bosun"].key, die="11")
    cook.roll(rows["cook"].key, die="10")
    names = bosun.officer.name, cook.officer.name
    told = "Perception was called for, to spot the reef. {} succeeded, but {} failed."
    assert told.format(*names) in story(voyage, 0, PlayersLogbook)
    [copy] = imported(gm, file_of(voyage)).ships
    assert told.format(*names) in story(copy.voyages.get(), 0)
    undo(voyage=voyage, revision=voyage.revision)
    assert [row.total for row in pending(voyage).call.rows] == [15, 14]


def test_one_person_rolls_their_own_bonus_for_any_skill(as_gm, campaign, ship):
    ship.officers.filter(key="surgeon").update(skills={"sea_shanties": 9})
    voyage = put_to_sea(campaign, ship=ship, pause="never")
    [row] = call_for(as_gm, voyage, skill="Sea shanties", who="surgeon").values()
    resolve(voyage, 3)
    assert f"{row.officer_name} rolled 12." in story(voyage, 0)


def test_a_second_call_on_one_day_has_dice_of_its_own(as_gm, voyage):
    keys = set()
    for _ in range(2):
        keys.add(call_for(as_gm, voyage, skill="Stealth")["cook"].key)
        resolve(voyage)
    assert len(keys) == 2


def test_only_the_gm_is_told_who_passed_a_secret_dc(as_gm, voyage):
    call_for(as_gm, voyage, skill="Insight", who="cook", dc="17", secret="on")
    resolve(voyage, 10)
    gms, theirs = (Entry(it(voyage).days(0, 0)[0], "") for it in (GmLogbook, PlayersLogbook))
    assert "rolled 14." in gms.story
    verdict = f"Insight, against DC 17: {holder(voyage, 'cook').name} failed."
    assert ([each.text for each in gms.writings], theirs.writings) == ([verdict], [])
    assert "against DC 17, fail" in str(gms.rolls[0])
    assert str(theirs.rolls[0]).endswith("d20 shows 10 +4 = 14 (typed)")


def test_no_skill_is_called_for_in_the_middle_of_a_check(as_gm, voyage):
    order(voyage, hazard("fire"))
    reply = post(as_gm, voyage, "ask-table", dialog=True, kind="skill", skill="Nature")
    assert (reply.status_code, pending(voyage).call.id) == (422, "fire.1")


def row(voyage, post):
    return next(each for each in pending(voyage).call.rows if each.post == post)


def offer(player, key="fog.1.quartermaster", **more):
    return player.send("players-stand-in", ticket=player.ticket(), key=key, **more)


@pytest.fixture
def unmanned(voyage, bosun, cook):
    """In fog, for which neither player has a roll of their own."""
    order(voyage, Appoint(post="quartermaster"))
    order(voyage, hazard("fog"))
    return voyage


def test_the_first_to_offer_takes_a_vacant_roll_until_they_stand_down(unmanned, bosun, cook):
    assert "She has no quartermaster" in cook.page()
    assert "Your roll" in offer(cook).text
    assert f"{cook.officer.name} has that roll" in offer(bosun).text
    assert offer(bosun, stand_down="on").status_code == 409
    offer(cook, stand_down="on")
    offer(bosun)
    bosun.roll("fog.1.quartermaster", die="2")
    assert "made already" in offer(bosun, stand_down="on").text
    made = row(unmanned, "quartermaster")
    assert (made.officer, made.value) == ("bosun", 2)


def test_nobody_takes_a_post_that_is_held_or_stands_in_unfit(unmanned, bosun, cook):
    assert offer(bosun, "fog.1.captain").status_code == 409
    order(unmanned, SetState(person="cook", state="hurt"))
    assert "aboard and fit" in offer(cook).text
    assert row(unmanned, "quartermaster").vacant


def test_the_gms_older_page_drops_no_offer_but_can_overrule_one(as_gm, unmanned, cook):
    def save(**typed):
        sent = {f"{name}fog.1.quartermaster:stand_in": who for name, who in typed.items()}
        post(as_gm, unmanned, "mark-call", query="?do=save", call="fog.1", **sent)
        return row(unmanned, "quartermaster").officer

    assert "initial-fog.1.quartermaster:stand_in" in as_gm.get(unmanned.get_absolute_url()).text
    offer(cook)
    assert save(**{"": "", "initial-": ""}) == "cook"
    assert save(**{"": "", "initial-": "cook"}) == ""
    mark(unmanned, settles=True)


@pytest.mark.parametrize(
    ("had_players", "last", "suggested"),
    [(True, None, "players"), (True, "checks", "checks"), (False, "checks", "players")],
)
def test_a_new_voyage_stops_for_players(as_gm, campaign, ship, had_players, last, suggested):
    if last:
        if not had_players:
            ship.officers.update(is_player=False)
        order(put_to_sea(campaign, ship=ship, pause=last), CallOff())
        ship.officers.filter(key="cook").update(is_player=True)
    form = as_gm.get(reverse("voyage-new", args=[ship.pk])).context["form"]
    assert form["pause"].value() == suggested


def test_a_skill_that_her_rules_pair_with_another_ability_says_so(as_gm, voyage):
    form = as_gm.get(reverse("ask-table", args=[voyage.pk])).text
    assert "Her rules roll Intelligence (Medicine) and Wisdom (Nature)." in form
    [row] = call_for(as_gm, voyage, skill="Medicine", who="surgeon").values()
    assert row.skill == "Intelligence (Medicine)"
