"""The bridge's buttons and the forms that open over it."""

from dataclasses import asdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from hazards.engine.commands import ChosenWind, Day, Incident
from hazards.engine.dice import Dice
from hazards.engine.packs import built_in, write_pack
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, order, pending, post, put_to_sea, resolve, state, story


def test_next_day_sails_one_day_and_answers_with_the_bridge(as_gm, voyage):
    response = post(as_gm, voyage, "order-day")
    assert (response.status_code, voyage.day) == (200, 1)
    assert "She made 120 miles." in response.text
    assert "<html" not in response.text


def test_it_works_without_javascript(as_gm, voyage):
    response = as_gm.post(reverse("order-day", args=[voyage.pk]), {"revision": voyage.revision})
    assert response.url == voyage.get_absolute_url()
    assert state(voyage).day == 1


@pytest.mark.parametrize("route", ["order-day", "sail-on", "undo"])
def test_a_stale_click_changes_nothing_and_catches_up(as_gm, voyage, route):
    stale = voyage.revision
    order(voyage)
    response = post(as_gm, voyage, route, revision=stale)
    assert (response.status_code, voyage.day) == (409, 1)
    assert "had moved on" in response.text
    assert f'name="revision" value="{voyage.revision}"' in response.text


def test_a_stale_dialog_keeps_what_was_typed_and_can_be_sent_again(as_gm, voyage):
    order(voyage)
    response = post(as_gm, voyage, "order-incident", dialog=True, headline="Pirates", revision=0)
    assert response.status_code == 409
    assert 'value="Pirates"' in response.text
    assert f'name="revision" value="{voyage.revision}"' in response.text


def test_a_stale_dialog_with_a_mistake_in_it_is_still_stale(as_gm, voyage):
    order(voyage)
    response = post(as_gm, voyage, "order-day", dialog=True, dc="high", revision=0)
    assert response.status_code == 422
    assert 'name="revision" value="0"' in response.text


def test_a_note_is_kept_though_its_day_was_undone_meanwhile(as_gm, voyage):
    order(voyage)
    post(as_gm, voyage, "undo")
    post(as_gm, voyage, "day-notes", 1, dialog=True, public="A green flash")
    assert (voyage.notes.get().day, voyage.notes.get().text) == (1, "A green flash")


def test_the_gm_chooses_the_hazard_and_the_wind(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    chosen = {"hazard": "fog", "dc": " 12 ", "days": "+3", "strength": "20", "wind": "E"}
    assert post(as_gm, voyage, "order-day", dialog=True, **chosen).status_code == 204
    now = pending(voyage).played.state
    assert [(each.kind, each.dc, each.last_day) for each in now.hazards] == [("fog", 12, 3)]
    assert (now.wind.strength, now.wind.point) == (20, "half")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"dc": 15}, "Choose the hazard"),
        ({"hazard": "fire", "days": 2}, "lasts until a check ends it"),
        ({"hazard": "fog", "dc": 9000}, "from 1 to 100"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(as_gm, voyage, typed, message):
    response = post(as_gm, voyage, "order-day", dialog=True, **typed)
    assert (response.status_code, voyage.day) == (422, 0)
    assert message in response.text


def test_an_incident_is_one_entry_with_one_undo(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(sailing="wind"))
    before = state(voyage)
    typed = {"headline": "Pirates", "damage": "1D1 + 9", "damage_type": "fire", "quality": "−2"}
    typed |= {"hands": "-4", "seaworthiness": "-3", "miles": "+50", "ignore_threshold": "on"}
    typed |= {"post": "bosun", "name": "Tamsin", "bonus": "+6", "former_leaves": "on"}
    assert post(as_gm, voyage, "order-incident", dialog=True, **typed).status_code == 204
    now = state(voyage)
    assert (now.ship.hull.hp, now.crew.quality, now.crew.hands) == (290, 2, 26)
    assert (now.ship.seaworthiness, now.route.remaining) == (25, 1150)
    assert (now.crew.holder("bosun").name, now.crew.holder("bosun").bonus) == ("Tamsin", 6)
    assert "Pirates. The hull got a singeing. Four hands were lost." in story(voyage, 0)
    post(as_gm, voyage, "undo")
    assert state(voyage) == before


def test_an_incident_respects_the_threshold_unless_told_not_to(as_gm, voyage):
    blows = {"damage": 14, "each_damage_sails": 14}
    post(as_gm, voyage, "order-incident", dialog=True, headline="Hail", **blows)
    assert [part.hp for part in state(voyage).ship.components[:3]] == [300, 50, 86]


@pytest.fixture
def mutiny(voyage):
    order(voyage, hazard("conflict", 25))
    resolve(voyage, 1)
    return voyage


def test_a_mutiny_waits_for_the_gm_but_takes_an_incident(as_gm, mutiny):
    assert "Say how it ended first" in post(as_gm, mutiny, "order-day").text
    post(as_gm, mutiny, "order-incident", dialog=True, headline="A fight", hands=-5)
    assert (mutiny.status, mutiny.day, state(mutiny).crew.hands) == ("mutiny", 1, 25)


def test_a_deposed_captain_needs_a_successor(as_gm, mutiny):
    assert post(as_gm, mutiny, "order-depose", dialog=True).status_code == 422
    post(as_gm, mutiny, "order-depose", dialog=True, name="Black Oda")
    assert (mutiny.status, state(mutiny).crew.holder("captain").name) == ("at_sea", "Black Oda")


def test_a_seized_ship_closes_the_voyage_with_a_summary(as_gm, mutiny):
    response = post(as_gm, mutiny, "order-word", outcome="seized")
    assert "The mutineers have taken her" in response.text
    assert "<dt>Mutinies</dt><dd>1</dd>" in response.text
    assert (mutiny.ended, mutiny.ship.fate, mutiny.ship.at_sea) == (True, "seized", False)


@pytest.mark.parametrize(("word", "ended", "hull"), [("lost", True, 0), ("afloat", False, 1)])
def test_the_dice_never_end_a_voyage_unasked(as_gm, voyage, word, ended, hull):
    order(voyage, Incident(title="The reef", damage=Dice.parse("999")))
    assert not voyage.ended
    assert "She stays afloat at 1 HP" in as_gm.get(voyage.get_absolute_url()).text
    post(as_gm, voyage, "order-word", outcome=word)
    assert (voyage.ended, voyage.ship.components.get(kind="hull").hp) == (ended, hull)


def test_a_swamped_ship_waits_for_the_gm(as_gm, campaign):
    voyage = put_to_sea(campaign, preset="knorr", options=Options(sailing="wind"))
    order(voyage, Incident(title="A rogue wave", seaworthiness=-99))
    assert "They bailed her out" in as_gm.get(voyage.get_absolute_url()).text
    post(as_gm, voyage, "order-word", outcome="bailed")
    assert voyage.status == "at_sea"
    assert 1 <= state(voyage).ship.seaworthiness <= 6


def test_the_gm_can_call_it_off(as_gm, voyage):
    post(as_gm, voyage, "order-call-off", dialog=True, reason="The war is over")
    assert (voyage.status, voyage.ship.at_sea) == ("called_off", False)
    assert story(voyage, 0).endswith("The voyage was called off. The war is over.")


def test_a_refit_is_one_undo(as_gm, campaign):
    options = Options(ports=True, wages=True)
    voyage = put_to_sea(campaign, options=options, loaded={"purse": 1000})
    order(voyage, Incident(title="Rammed", damage=Dice.parse("45")))
    too_dear = post(as_gm, voyage, "port-refit", amount=2, price="1,001")
    assert "the purse holds 1,000" in too_dear.text
    post(as_gm, voyage, "port-refit", amount=2, price=500)
    now = state(voyage)
    assert (now.day, now.ship.damage, now.hold.purse) == (2, 0, 1000 - 500 - 2 * 60)
    post(as_gm, voyage, "undo")
    assert (voyage.day, state(voyage).hold.purse) == (0, 1000)


def test_a_switch_that_is_off_leaves_no_trace(as_gm, campaign, link):
    words = ["Food", "Purse", "Heave to", "Go ashore", "Seaworthiness"]
    on = dict.fromkeys(("route", "ports", "stores", "wages", "heave_to"), True)
    bare = put_to_sea(campaign)
    full = put_to_sea(campaign, options=Options(sailing="wind", **on))
    seen = as_gm.get(full.get_absolute_url()).text
    order(full, Day(hazard="none", wind=ChosenWind(5)))
    seen += as_gm.get(full.get_absolute_url()).text
    assert [word for word in words if word not in seen] == []
    for url in (
        bare.get_absolute_url(),
        reverse("order-day", args=[bare.pk]),
        reverse("players-voyage", args=[link.token, bare.pk]),
    ):
        page = as_gm.get(url).text
        assert [word for word in words if word in page] == []


def test_options_change_by_a_logged_step(as_gm, campaign):
    voyage = put_to_sea(campaign, options=Options(stores=True), loaded={"food": 72, "water": 900})
    assert "The food will not last" in as_gm.get(voyage.get_absolute_url()).text
    options = {name: it for name, it in asdict(state(voyage).options).items() if it}
    post(as_gm, voyage, "order-options", dialog=True, half_rations="on", **options)
    assert story(voyage, 0).endswith("All hands were put on half rations.")


def test_she_keeps_her_rules_until_the_gm_adopts_the_change(as_gm, campaign):
    toml = write_pack(built_in("standard"))
    house = campaign.house_rules.create(name="Ours", toml=toml)
    voyage = put_to_sea(campaign, rules=house.choice)
    assert (
        "already sails" in post(as_gm, voyage, "voyage-adopt", dialog=True, rules=house.choice).text
    )
    house.toml = toml.replace("at_least = 20", "at_least = 1")
    house.save()
    order(voyage, Day())
    assert pending(voyage) is None
    post(as_gm, voyage, "voyage-adopt", dialog=True, rules=house.choice)
    assert voyage.last_step.pack.occurs.at_least == 1
    post(as_gm, voyage, "undo")
    assert voyage.last_step.pack.occurs.at_least == 20


def test_a_poll_that_finds_nothing_new_is_one_query(as_gm, link, voyage, django_assert_num_queries):
    voyage.ship.campaign.refresh_from_db()
    polls = {
        voyage.get_absolute_url(): voyage.etag,
        link.get_absolute_url(): voyage.ship.campaign.player_changes,
    }
    for url, seen in polls.items():
        with django_assert_num_queries(1):
            assert as_gm.get(url, {"seen": seen}).status_code == 204
    order(voyage)
    assert {as_gm.get(url, {"seen": seen}).status_code for url, seen in polls.items()} == {200}


@pytest.mark.slow
def test_a_long_voyage_takes_no_more_queries_than_a_short_one(as_gm, campaign):
    voyage = put_to_sea(campaign, miles=100_000, rules="none")
    counts = []
    for days in (10, 60):
        while voyage.day < days:
            order(voyage)
        with CaptureQueriesContext(connection) as queries:
            post(as_gm, voyage, "order-day")
            as_gm.get(voyage.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_full_log_refuses_all_but_calling_off(as_gm, voyage, monkeypatch):
    monkeypatch.setattr("voyages.limits.STEPS", 1)
    order(voyage)
    assert "log is full" in post(as_gm, voyage, "order-day").text
    post(as_gm, voyage, "order-call-off", dialog=True)
    assert voyage.ended
