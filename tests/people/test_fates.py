"""What the dead and those in irons cannot do, and how the log tells what befell people."""

import pytest
from django.urls import reverse

from common.refusals import Refusal
from hazards.engine.commands import Appoint, Incident
from hazards.engine.events import all_of
from hazards.engine.events.company import HandsCrossed
from hazards.engine.events.crew import HandsChanged
from hazards.engine.events.ship import Damaged
from people import queries
from ships.services import officer_link
from tests.people.test_company import send
from tests.people.test_suspects import mutiny
from tests.ships.factories import fields
from tests.voyages.sailing import order, post, put_to_sea, state, story
from voyages.log import figures
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.queries import situation


def officer_url(voyage, key):
    return reverse("officer", args=[voyage.ship_id, voyage.ship.officers.get(key=key).pk])


def submit(client, url, **typed):
    return client.post(url, fields(client.get(url)) | typed)


def day(voyage, number):
    return GmLogbook(voyage).days(number, number)[0]


@pytest.mark.parametrize("how", ["person", "officer", "fight", "stored"])
def test_the_dead_stay_dead(as_gm, voyage, how):
    send(as_gm, voyage, "change-person", "wick", state="hurt", until=2)
    if how == "person":
        submit(as_gm, reverse("change-person", args=[voyage.pk, "wick"]), state="dead")
    elif how == "officer":
        submit(as_gm, officer_url(voyage, "wick"), state="dead")
    elif how == "fight":
        send(
            as_gm,
            voyage,
            "order-incident",
            headline="Eels",
            each_fate_wick="dead",
            each_until_wick=2,
        )
    else:
        after = voyage.last_step.after
        next(it for it in after["crew"]["officers"] if it["id"] == "wick")["state"] = "dead"
        voyage.steps.filter(pk=voyage.head_id).update(after=after)
        voyage.ship.officers.filter(key="wick").update(state="dead")
    assert "more day" not in as_gm.get(voyage.ship.get_absolute_url()).text
    assert "to be back" not in story(voyage, 0)
    order(voyage)
    order(voyage)
    assert state(voyage).crew.officer("wick").state == "dead"
    assert "Wick" not in story(voyage, 2)


@pytest.mark.parametrize("route", ["order-mutiny", "change-person"])
def test_the_ringleader_is_not_drawn_again_once_in_irons(as_gm, campaign, route):
    voyage = put_to_sea(campaign)
    mutiny(voyage)
    first = queries.ringleader(situation(voyage))
    if route == "order-mutiny":
        send(as_gm, voyage, route, outcome="quelled", ringleader=first.leader_id, fate="in_irons")
    else:
        send(as_gm, voyage, route, first.leader_id, state="in_irons")
    submit(as_gm, reverse("day-faces", args=[voyage.pk, 1]), reveal="on")
    assert f"{first.leader} was at their head" in story(voyage, 1, PlayersLogbook)


def test_the_story_names_only_the_ringleader_who_met_the_fate(as_gm, voyage):
    mutiny(voyage)
    send(as_gm, voyage, "day-faces", 1, leader="hesk", reveal="on")
    send(as_gm, voyage, "order-mutiny", outcome="quelled", ringleader="pip", fate="in_irons")
    told = story(voyage, 1, PlayersLogbook)
    assert ("Pip, who had led it" in told, "Hesk was at their head" in told) == (True, False)
    assert post(as_gm, voyage, "day-faces", 1, dialog=True, leader="hesk").status_code == 422
    submit(as_gm, reverse("day-faces", args=[voyage.pk, 1]), reveal="on")
    assert "Pip was at their head" in story(voyage, 1, PlayersLogbook)


def test_nobody_in_irons_is_given_a_post(as_gm, voyage):
    mutiny(voyage)
    typed = {"outcome": "deposed", "ringleader": "pip", "fate": "in_irons", "officer": "pip"}
    assert "Pip is in irons" in post(as_gm, voyage, "order-mutiny", dialog=True, **typed).text
    send(as_gm, voyage, "change-person", "pip", state="in_irons")
    assert "Pip is in irons" in submit(as_gm, officer_url(voyage, "pip"), posts=["captain"]).text
    offered = as_gm.get(reverse("order-mutiny", args=[voyage.pk])).context["form"].candidates()
    assert {"pip", "hesk"} & dict(offered).keys() == {"hesk"}
    voyage.refresh_from_db()
    with pytest.raises(Refusal, match="in irons"):
        order(voyage, Appoint(post="captain", officer=state(voyage).crew.officer("pip")))
    assert state(voyage).crew.holder("captain").id == "captain"


def test_the_dead_sign_nothing(as_gm, as_stranger, voyage):
    token = officer_link(officer=voyage.ship.officers.get(key="pip")).token
    send(as_gm, voyage, "change-person", "pip", state="dead")
    refused = as_stranger.post(reverse("players-write", args=[token, voyage.pk]), {"text": "Boo"})
    assert (refused.status_code, voyage.notes.count()) == (422, 0)
    assert "Sign it" not in as_stranger.get(f"/p/{token}/").text


def test_the_day_s_line_counts_the_hands_that_are_left(as_gm, voyage):
    hands = state(voyage).crew.hands
    order(voyage, Incident(title="A green sea", hands=-2))
    send(as_gm, voyage, "order-lost", people="wick", fate="dead")
    assert Entry(day(voyage, 0), "Petrel").figures == f"{hands - 1} hands aboard"
    lost = HandsChanged(amount=-2, before=30, after=28, reason="")
    sent = HandsCrossed(other="Gull", received=False, hands=4)
    assert figures.line([lost, sent]) == "24 hands aboard"


def test_a_fight_s_missing_are_told_as_missing(as_gm, voyage):
    send(as_gm, voyage, "order-incident", headline="Eels", fight="on", each_fate_wick="away")
    send(as_gm, voyage, "change-person", "hesk", state="away")
    told = story(voyage, 0, PlayersLogbook)
    assert "Wick, the lookout, was missing." in told
    assert "Hesk left the ship." in told


def test_each_blow_of_a_fight_keeps_the_type_that_was_typed(as_gm, voyage):
    typed = {"damage": "20 piercing", "each_damage_sails": "3d10 fire"}
    typed |= {"each_damage_helm": "4", "damage_type": "cold"}
    send(as_gm, voyage, "order-incident", headline="Eels", **typed)
    types = {each.component: each.type for each in all_of(Damaged, day(voyage, 0).events)}
    assert types == {"hull": "piercing", "sails": "fire", "helm": "cold"}


def test_a_fight_reads_a_signed_hp_as_a_change(as_gm, voyage):
    send(as_gm, voyage, "order-incident", headline="Eels", each_hp_hull="-30")
    assert state(voyage).ship.hull.hp == 270


def test_one_save_is_one_step(as_gm, voyage):
    before = state(voyage)
    send(as_gm, voyage, "change-person", "pip", state="hurt", job_title="Gunner", note="Limps")
    pip = state(voyage).crew.officer("pip")
    assert (pip.state, pip.title, pip.note) == ("hurt", "Gunner", "Limps")
    post(as_gm, voyage, "undo")
    assert state(voyage) == before


def test_how_is_logged_though_the_state_is_as_it_was(as_gm, voyage):
    submit(as_gm, reverse("change-person", args=[voyage.pk, "pip"]), reason="Caught at the rum")
    assert "Pip: Caught at the rum." in story(voyage, 0, PlayersLogbook)


def test_giving_a_link_makes_a_player_s_character(as_gm, as_stranger, voyage):
    pip, steps = voyage.ship.officers.get(key="pip"), voyage.steps.count()
    for _ in range(2):
        as_gm.post(reverse("officer-link-give", args=[pip.ship_id, pip.pk]))
    pip.refresh_from_db()
    assert voyage.steps.count() == steps + 1
    assert "Standing job:" in as_stranger.get(pip.link.get_absolute_url()).text
    post(as_gm, voyage, "undo")
    assert "so has no standing job" in as_gm.get(reverse("officer-links", args=[pip.ship_id])).text
