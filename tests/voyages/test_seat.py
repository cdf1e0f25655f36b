"""What a player does with their officer's own link."""

from dataclasses import replace

import pytest
from django.urls import reverse

from hazards.engine.commands import AmendOfficer, Appoint
from hazards.engine.pauses import Answer, Ruling
from hazards.engine.state import Options
from ships.services import officer_link, replace_officer_link
from tests.voyages.sailing import (
    hazard,
    holder,
    mark,
    order,
    pending,
    post,
    put_to_sea,
    resolve,
    state,
)
from voyages import limits
from voyages.log.gm import GmLogbook
from voyages.log.rolls import tell_roll
from voyages.services.bonuses import edit_bonuses
from voyages.services.undo import undo

HTMX = {"HX-Request": "true"}


class Player:
    def __init__(self, client, voyage, post):
        self.client, self.voyage, self.officer = client, voyage, holder(voyage, post)
        self.token = officer_link(officer=self.officer).token

    def page(self):
        return self.client.get(reverse("players-campaign", args=[self.token])).text

    def send(self, route, **data):
        url = reverse(route, args=[self.token, self.voyage.pk])
        response = self.client.post(url, data, headers=HTMX)
        self.voyage.refresh_from_db()
        return response

    def roll(self, key, **more):
        return self.send("players-roll", **{"ticket": self.ticket(), "key": key} | more)

    def ticket(self):
        waiting = pending(self.voyage)
        return waiting.ticket if waiting else 0

    def set_bonus(self, bonus):
        url = reverse("players-bonuses", args=[self.token])
        return self.client.post(url, {"bonus": bonus, "seamanship": "70%", "skill_nature": "+7"})


@pytest.fixture
def bosun(as_stranger, voyage):
    order(voyage, hazard("fire"))
    return Player(as_stranger, voyage, "bosun")


def values(voyage):
    return {row.post: row.value for row in pending(voyage).call.rows if row.value}


def test_a_player_sees_their_roll_and_types_their_die(bosun, voyage):
    revision = voyage.revision
    assert "Your roll: Strength (carpenter&#x27;s tools) +4" in bosun.page()
    assert bosun.roll("fire.1.bosun", die=" 17 ").status_code == 200
    assert (values(voyage), voyage.revision) == ({"bosun": 17}, revision)


def test_the_last_answer_settles_it_and_the_log_says_whose_die_it_was(as_stranger, voyage):
    order(voyage, hazard("fog", 1))
    mark(voyage, answers={"fog.1.crew": Answer(10)})
    Player(as_stranger, voyage, "quartermaster").roll("fog.1.quartermaster")
    Player(as_stranger, voyage, "captain").roll("fog.1.captain", die="12")
    assert (pending(voyage), voyage.day) == (None, 1)
    sources = [tell_roll(roll).source for roll in GmLogbook(voyage).days(1, 1)[0].rolls[:3]]
    assert sources == ["typed by the player", "the app’s die, for the player", "typed"]


@pytest.mark.parametrize(
    ("key", "more", "status", "message"),
    [
        ("fire.1.captain", {}, 409, "not yours"),
        ("fire.1.crew", {}, 409, "not yours"),
        ("fire.2.bosun", {}, 409, "That check is over"),
        ("fire.1.bosun", {"ticket": 999}, 409, "That check is over"),
        ("fire.1.bosun", {"die": "21"}, 422, "A d20 shows 1 to 20"),
        ("fire.1.bosun", {"die": " "}, 422, "Type what your die shows"),
    ],
)
def test_a_wrong_answer_changes_nothing_and_says_why(bosun, voyage, key, more, status, message):
    response = bosun.roll(key, **more)
    assert (response.status_code, values(voyage)) == (status, {})
    assert message in response.text


def test_a_player_answers_once_until_the_gm_takes_it_back(bosun, voyage):
    bosun.roll("fire.1.bosun", die="2")
    assert "made already" in bosun.roll("fire.1.bosun", die="20").text
    mark(voyage, take_back="fire.1.bosun")
    bosun.roll("fire.1.bosun", die="12")
    assert values(voyage) == {"bosun": 12}


def test_an_answer_to_a_cancelled_day_does_not_land_on_its_successor(as_gm, bosun, voyage):
    ticket = bosun.ticket()
    post(as_gm, voyage, "undo")
    order(voyage, hazard("fire"))
    assert bosun.roll("fire.1.bosun", ticket=ticket).status_code == 409


def test_the_gms_older_page_does_not_wipe_or_replace_a_players_die(as_gm, bosun, voyage):
    bosun.roll("fire.1.bosun", die="17")
    blank = {"call": "fire.1", "fire.1.captain:value": "9", "fire.1.bosun:value": ""}
    post(as_gm, voyage, "mark-call", query="?do=save", **blank)
    response = post(as_gm, voyage, "mark-call", **blank | {"fire.1.bosun:value": "3"})
    assert "Their die stands" in response.text
    assert values(voyage) == {"captain": 9, "bosun": 17}


def test_a_replaced_link_changes_nothing_and_says_why(bosun, voyage):
    replace_officer_link(officer=bosun.officer)
    response = bosun.roll("fire.1.bosun")
    assert (response.status_code, values(voyage)) == (404, {})
    assert "replaced" in response.text


def test_a_stand_in_and_a_volunteer_roll_for_themselves(as_stranger, campaign):
    voyage = put_to_sea(campaign, rules="open-muster")
    order(voyage, hazard("conflict"))
    surgeon = Player(as_stranger, voyage, "surgeon")
    assert "Your roll" not in surgeon.page()
    stand_in = {"conflict.1.cook": Answer(stand_in=surgeon.officer.key)}
    mark(voyage, answers=stand_in, ruling=Ruling(volunteers=["surgeon", "cook"]))
    assert surgeon.page().count("Your roll:") == 2
    surgeon.roll("conflict.1.cook", die="4")
    surgeon.roll("conflict.1.surgeon", die="5")
    assert values(voyage) == {"surgeon": 5, "cook": 4}


def test_an_officer_of_another_ship_cannot_answer(as_stranger, campaign, bosun, voyage):
    namesake = Player(as_stranger, put_to_sea(campaign), "bosun")
    assert namesake.officer.key == bosun.officer.key
    namesake.voyage = voyage
    assert (namesake.roll("fire.1.bosun").status_code, values(voyage)) == (404, {})


def test_an_entry_is_signed_and_stays_text(as_gm, bosun, voyage):
    bosun.send("players-write", text="<script>x</script> **loud** [a](http://b)")
    for page in (bosun.page(), as_gm.get(voyage.get_absolute_url()).text):
        assert "&lt;script&gt;x&lt;/script&gt; **loud** [a](http://b)" in page
        assert f'<p class="signed">{bosun.officer.name}</p>' in page
    post(as_gm, voyage, "strike-entry", note=voyage.notes.get().pk)
    assert "loud" not in bosun.page()


def test_entries_have_a_limit_of_length_and_of_rate(bosun, voyage):
    assert bosun.send("players-write", text="x" * (limits.ENTRY_LENGTH + 1)).status_code == 422
    for _ in range(limits.ENTRIES_A_MINUTE):
        bosun.send("players-write", text="Ahoy")
    response = bosun.send("players-write", text="Once more")
    assert "entries a minute" in response.text
    assert "Once more</textarea>" in response.text
    assert voyage.notes.count() == limits.ENTRIES_A_MINUTE


def test_bonuses_can_be_edited_before_she_sails_and_after_but_not_at_sea(as_stranger, campaign):
    voyage = put_to_sea(campaign, miles=200)
    cook = Player(as_stranger, voyage, "cook")
    cook.set_bonus("+6")
    edited = state(voyage).crew.holder("cook")
    assert (edited.bonus, edited.skills) == (6, {"nature": 7})
    voyage.refresh_from_db()
    order(voyage)
    assert "in port or before she sails" in cook.set_bonus(9).text
    order(voyage)
    cook.set_bonus(2)
    assert holder(voyage, "cook").bonus == 2


def test_bonuses_can_be_edited_in_port(as_stranger, as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(ports=True))
    post(as_gm, voyage, "order-port-day")
    Player(as_stranger, voyage, "cook").set_bonus(-1)
    assert (state(voyage).day, state(voyage).crew.holder("cook").bonus) == (1, -1)


@pytest.mark.parametrize("ports", [False, True])
def test_editing_bonuses_does_not_give_a_secret_pause_away(as_stranger, campaign, ports):
    voyage = put_to_sea(campaign, pause="all", options=Options(encounters=True, ports=ports))
    order(voyage)
    resolve(voyage, 20)
    secret = pending(voyage).call
    assert Player(as_stranger, voyage, "cook").set_bonus(9).status_code == 302
    voyage.refresh_from_db()
    assert (holder(voyage, "cook").bonus, pending(voyage).call) == (9, secret)
    assert pending(voyage).played.state.crew.holder("cook").bonus == 9
    while pending(voyage):
        resolve(voyage)
    undo(voyage=voyage, revision=voyage.revision)
    undo(voyage=voyage, revision=voyage.revision)
    assert (voyage.day, pending(voyage), holder(voyage, "cook").bonus) == (0, None, 9)


def test_bonuses_cannot_be_edited_once_the_first_day_asks_for_a_roll(bosun, voyage):
    assert "in port or before she sails" in bosun.set_bonus(9).text
    assert holder(voyage, "bosun").bonus == 4


def test_editing_bonuses_keeps_a_name_that_the_gm_has_just_changed(voyage):
    cook = holder(voyage, "cook")
    order(voyage, AmendOfficer(officer=replace(state(voyage).crew.holder("cook"), name="Barbecue")))
    edit_bonuses(officer=cook, bonus=9, skills={}, seamanship=70)
    assert (holder(voyage, "cook").name, holder(voyage, "cook").bonus) == ("Barbecue", 9)


def test_a_stand_in_who_is_given_the_post_keeps_their_die(as_gm, bosun, voyage):
    mark(voyage, answers={"fire.1.surgeon": Answer(stand_in=bosun.officer.key)})
    bosun.roll("fire.1.surgeon", die="17")
    order(voyage, Appoint(post="surgeon", officer=state(voyage).crew.holder("bosun")))
    post(as_gm, voyage, "mark-call", query="?do=save", call="fire.1")
    assert values(voyage) == {"surgeon": 17}


def test_a_late_poll_gets_the_same_page_as_the_first(as_stranger, link, bosun):
    def poll(token):
        return as_stranger.get(f"/p/{token}/", {"seen": 0}, headers=HTMX).text

    assert poll(link.token) == poll(link.token)
    assert ["Your roll" in poll(bosun.token) for _ in range(2)] == [True, True]
