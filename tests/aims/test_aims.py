"""Aims: their terms, their last days, and the GM's word on them."""

import re

import pytest
from django.urls import reverse

from aims import limits, services
from aims.models import Aim
from charts.models import Place
from common.refusals import Refusal
from hazards.engine.cargo import Lot
from hazards.engine.commands import Anchor, PortDay, SetState
from hazards.engine.route import TypedLeg
from tests.aims.stakes import aim, back, bound_for_tern, chart, forward, place, press, statuses
from tests.company import fleet
from tests.voyages.jobs.inline_worker import run_jobs
from tests.voyages.sailing import order, post, put_to_sea, state, story
from voyages.forecasts.services import start_forecast
from voyages.services.anchoring import lie_at_anchor
from voyages.services.sailing_on import sail_on

MET, OVER = "Its terms are met.", "Its last day is over."


@pytest.fixture
def voyage(campaign):
    return bound_for_tern(campaign)


def bridge(client, voyage):
    return client.get(voyage.get_absolute_url()).text


def sail(voyage):
    return sail_on(voyage=voyage, revision=voyage.revision)


def test_done_takes_the_goods_and_pays_and_undo_gives_both_back(as_gm, voyage):
    job = aim(voyage, place=place(voyage), goods="fever BARK", tons=6, last_day=4, reward=500)
    assert "4 days left" in bridge(as_gm, voyage)
    sail(voyage)
    assert "Done takes 6 tons of fever BARK and pays 500 gp." in bridge(as_gm, voyage)
    assert MET not in press(as_gm, voyage, done=job).text
    hold = state(voyage).hold
    assert (hold.cargo, hold.purse) == ([Lot("Fever bark", 4, cost=40)], 500)
    assert "“Bring the bark” was done, with one day to spare." in story(voyage, 3)
    assert "Bring the bark" in as_gm.get(reverse("ship-books", args=[voyage.ship_id])).text

    assert "is done already" in press(as_gm, voyage, done=job).text
    back(voyage)
    assert (statuses(voyage), state(voyage).hold.purse) == (["open"], 0)
    forward(voyage)
    assert (statuses(voyage), state(voyage).hold.purse) == (["done"], 500)


@pytest.mark.parametrize("lacking", [{"goods": "Fever bark", "tons": 11}, {"person": "Wick"}])
def test_the_place_alone_is_not_enough(as_gm, voyage, lacking):
    aim(voyage, place=place(voyage), **lacking)
    sail(voyage)
    assert voyage.ended
    assert MET not in bridge(as_gm, voyage)


def test_a_person_is_followed_through_a_new_name_and_must_be_alive(as_gm, voyage):
    cook = voyage.ship.officers.get(key="cook")
    job = aim(voyage, person=cook.name.upper())
    assert (job.officer, MET in bridge(as_gm, voyage)) == (cook, True)
    order(voyage, SetState(person="cook", state="dead"))
    assert MET not in bridge(as_gm, voyage)


def test_a_waypoint_that_was_only_typed_serves_as_a_place(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="none", legs=[TypedLeg("Holm", 200), TypedLeg("On", 900)])
    post(as_gm, voyage, "aim-new", dialog=True, name="Call there", place="named Holm")
    assert MET not in bridge(as_gm, voyage)
    sail(voyage)
    assert (voyage.day, MET in bridge(as_gm, voyage)) == (2, True)


def test_deleting_its_place_does_not_make_the_other_terms_enough(as_gm, voyage):
    aim(voyage, place=place(voyage), goods="Fever bark", tons=1)
    Place.objects.filter(name="Tern Island").delete()
    assert MET not in bridge(as_gm, voyage)


def test_sail_on_stops_for_a_place_that_she_only_passes(as_gm, campaign):
    voyage = bound_for_tern(campaign, legs=[TypedLeg("Tern Island", 900)])
    end = state(voyage).route.legs[0]
    rock = chart(voyage, "Rock", end.x / 5, end.y / 5, "sight")
    aim(voyage, "Look at it", place=rock)
    assert sail(voyage) == "Stopped on day 2: the terms of “Look at it” are met."
    assert MET in bridge(as_gm, voyage)


def test_the_last_day_stops_her_and_the_gm_can_give_more_time(as_gm, voyage):
    job = aim(voyage, place=place(voyage), last_day=2)
    assert sail(voyage) == "Stopped on day 2: time is up for “Bring the bark”."
    assert OVER in bridge(as_gm, voyage)
    typed = {"name": job.title, "days": 1, "place": job.place_id}
    assert post(as_gm, voyage, "aim", job.pk, dialog=True, **typed).status_code == 204
    assert "1 day left" in bridge(as_gm, voyage)
    order(voyage)
    assert MET in bridge(as_gm, voyage)
    order(voyage, PortDay())
    assert OVER in bridge(as_gm, voyage)
    press(as_gm, voyage, done=job)
    assert "was done, one day late" in story(voyage, 4)


def test_an_aim_with_no_terms_is_settled_from_its_own_form(as_gm, voyage):
    job = aim(voyage, reward=5)
    post(as_gm, voyage, "aim", job.pk, dialog=True, name="Ask", reward=80, outcome="done")
    assert (statuses(voyage), state(voyage).hold.purse) == (["done"], 80)


def test_every_open_aim_has_its_days_on_the_bridge_and_the_phone(as_gm, as_stranger, link, voyage):
    for days in (9, 8, 7, 6, 5):
        aim(voyage, last_day=days)
    for page in (bridge(as_gm, voyage), as_stranger.get(link.get_absolute_url()).text):
        assert re.findall(r"(\d) (?:days left|more<)", page) == list("567289")


def test_a_stay_in_port_or_at_anchor_is_cut_short(voyage):
    aim(voyage, last_day=3)
    order(voyage)
    order(voyage, Anchor())
    said = lie_at_anchor(voyage=voyage, revision=voyage.revision, days=5, work="rest")
    assert said == "The stay was cut short at 2 of 5 days: time is up for “Bring the bark”."
    sail(voyage)
    aim(voyage, "Find a pilot", last_day=voyage.clock_day + 3)
    order(voyage, PortDay(), times=10)
    assert state(voyage).harbour_days == 3


def test_an_aim_outlasts_her_voyage_and_another_ship_sees_it_as_of_her_own_day(as_gm, voyage):
    other = put_to_sea(voyage.ship.campaign)
    aim(voyage, place=place(voyage, "Grey Quay"), goods="Pearls", tons=1, last_day=10)
    sail(voyage)
    second = put_to_sea(voyage.ship.campaign, ship=voyage.ship, origin="Tern Island")
    assert "7 days left" in bridge(as_gm, second)
    assert "10 days left" in bridge(as_gm, other)
    assert "days left" not in bridge(as_gm, voyage)


def test_goods_may_come_from_several_ships_of_her_company(as_gm, voyage):
    prize = fleet.capture(voyage, lots=[Lot("Fever bark", 5)])
    job = aim(voyage := fleet.fresh(voyage), goods="Fever bark", tons=12)
    assert MET in press(as_gm, voyage, open=job).text

    def tons():
        return [sum(lot.tons for lot in state(each).hold.cargo) for each in (voyage, prize)]

    press(as_gm, voyage, done=job)
    assert tons() == [0, 3]
    fleet.undo(voyage)
    assert tons() == [10, 5]


def test_an_aim_whose_opening_is_undone_is_gone_until_redo(voyage):
    aim(voyage)
    back(voyage)
    assert statuses(voyage) == []
    forward(voyage)
    assert statuses(voyage) == ["open"]
    back(voyage)
    order(voyage)
    aim(voyage, "Another")
    assert [each.title for each in Aim.objects.all()] == ["Another"]


@pytest.mark.parametrize("limit", ["OPEN_AIMS", "AIMS"])
def test_one_aim_too_many_is_refused(voyage, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.setitem(services._LIMITS, Aim, (limits.AIMS, "aims"))
    aim(voyage)
    with pytest.raises(Refusal, match=r"[Aa]t most 1 aims"):
        aim(voyage)
    assert Aim.objects.count() == 1


def test_a_form_keeps_what_was_typed_and_says_what_is_wrong(as_gm, voyage):
    response = as_gm.post(reverse("aim-new", args=[voyage.pk]), {"name": "<b>Rum", "goods": "Rum"})
    assert response.status_code == 422
    assert "Say how many tons." in response.text
    assert "<details open>" in response.text
    assert "&lt;b&gt;Rum" in response.text


def test_the_forecast_gives_the_chance_of_being_in_time(as_gm, campaign):
    voyage = bound_for_tern(campaign, legs=[TypedLeg("Holm", 200), TypedLeg("Tern Island", 300)])
    aim(voyage, "Soon", place=place(voyage, "Holm"), last_day=2)
    aim(voyage, "Too soon", place=place(voyage), last_day=4)
    aim(voyage, "Astern", place=place(voyage, "Grey Quay"), goods="Rum", tons=1, last_day=9)
    start_forecast(voyage=voyage, runs=100)
    run_jobs()
    page = as_gm.get(reverse("voyage-forecast", args=[voyage.pk])).text
    assert "Holm in time in <b>100%</b>" in page
    assert "Tern Island in time in <b>0%</b>" in page
    assert "No leg ahead of her ends at Grey Quay." in page
    assert "100% to be in time" in bridge(as_gm, voyage)
