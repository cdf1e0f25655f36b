"""After she arrives, she is played as in any port."""

import pytest
from django.urls import reverse

from common.refusals import Refusal
from hazards.engine.commands import CallOff, Day, Incident, PortDay
from hazards.engine.state import Options
from tests.voyages.sailing import hazard, order, pending, post, put_to_sea, resolve, state
from tests.voyages.transfer.trips import file_of, imported
from voyages.log.gm import GmLogbook
from voyages.services.undo import redo, undo


@pytest.fixture
def arrived(campaign):
    voyage = put_to_sea(campaign, miles=100, options=Options(wages=True), start_date=100)
    order(voyage)
    return voyage


def test_a_stay_of_several_days_has_one_undo_and_is_no_part_of_the_passage(as_gm, arrived):
    post(as_gm, arrived, "order-port-day", dialog=True, times=3)
    totals = GmLogbook(arrived).totals()
    assert (arrived.status, arrived.day, totals.days, totals.harbour_days) == ("arrived", 4, 1, 3)
    post(as_gm, arrived, "undo")
    assert (arrived.status, arrived.day) == ("arrived", 1)


@pytest.mark.parametrize("command", [Day(), CallOff(), Incident(title="A tow", miles=5)])
def test_nothing_moves_her_from_harbour(arrived, command):
    with pytest.raises(Refusal):
        order(arrived, command)


def test_her_next_voyage_starts_from_that_place_and_day_with_her_debts(as_gm, arrived):
    order(arrived, PortDay(), times=2)
    page = as_gm.get(reverse("voyage-new", args=[arrived.ship_id]))
    start = page.context["form"].initial
    assert (start["origin"], start["start_date"]) == ("Far Skerry", 103)
    assert "She owes 180 gp in wages" in page.text


def test_the_bridge_offers_harbour_until_she_sails_again(as_gm, campaign, arrived):
    url = arrived.get_absolute_url()
    assert "Stay a day" in as_gm.get(url).text
    second = put_to_sea(campaign, ship=arrived.ship)
    assert "Stay a day" not in as_gm.get(url).text
    with pytest.raises(Refusal, match="sailed again"):
        order(arrived, PortDay(), times=1)
    assert "Take back her departure" in as_gm.get(second.get_absolute_url()).text
    reply = as_gm.post(reverse("undo", args=[second.pk]), {"revision": second.revision})
    assert reply.url == url
    assert "Stay a day" in as_gm.get(url).text


def test_players_follow_her_stay(client, link, arrived):
    order(arrived, PortDay(), times=2)
    assert "lain in harbour for 2 days" in client.get(link.get_absolute_url()).text


def test_a_stay_in_harbour_comes_through_an_export(gm, arrived):
    order(arrived, PortDay(), times=2)
    [copy] = imported(gm, file_of(arrived)).voyages
    assert state(copy) == state(arrived)
    undo(voyage=copy, revision=copy.revision)
    assert copy.day == 1


def test_an_undone_fire_comes_through_an_export(gm, voyage):
    order(voyage, hazard("fire"))
    resolve(voyage, 1)
    burning = pending(voyage).played
    undo(voyage=voyage, revision=voyage.revision)
    [copy] = imported(gm, file_of(voyage)).voyages
    redo(voyage=copy, revision=copy.revision)
    assert pending(copy).played == burning
