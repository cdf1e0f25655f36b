import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from ships.services import fit_out
from tests.voyages.sailing import order, put_to_sea


def arrive(campaign, **more):
    voyage = put_to_sea(campaign, miles=10, **more)
    order(voyage)
    return voyage


def page(client, campaign, name="campaign"):
    return client.get(reverse(name, args=[campaign.pk])).text


def changes(campaign):
    campaign.refresh_from_db()
    return campaign.player_changes


def test_an_empty_campaign_says_what_to_do(as_gm, campaign):
    assert "The harbour is empty" in page(as_gm, campaign)
    assert reverse("ship-new", args=[campaign.pk]) in page(as_gm, campaign)
    assert "The archive is empty" in page(as_gm, campaign, "campaign-archive")


def test_ships_are_listed_with_their_voyages(as_gm, campaign):
    ship = arrive(campaign).ship
    order(put_to_sea(campaign, ship=ship, origin="Far Skerry"))
    fit_out(campaign=campaign, name="Auk", preset="keelboat")
    text = page(as_gm, campaign)
    assert text.index("Petrel") < text.index("Auk")
    assert "Grey Quay to Far Skerry" in text
    assert "1 day, 10 miles" in text
    assert "Day 1, with" in text
    assert "She has not sailed yet." in text


def test_more_ships_and_voyages_take_no_more_queries(as_gm, campaign):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(as_gm, campaign)
        return len(made)

    arrive(campaign)
    few = queries()
    put_to_sea(campaign, ship=arrive(campaign).ship)
    assert queries() == few


def test_a_voyage_goes_to_the_archive_and_comes_back(as_gm, campaign):
    voyage = arrive(campaign)
    before = changes(campaign)
    for _ in range(2):
        assert as_gm.post(reverse("voyage-archive", args=[voyage.pk])).status_code == 302
    assert changes(campaign) == before + 1
    assert "1 day, 10 miles" in page(as_gm, campaign, "campaign-archive")
    assert "Far Skerry" not in page(as_gm, campaign)

    as_gm.post(reverse("voyage-bring-back", args=[voyage.pk]))
    assert changes(campaign) == before + 2
    assert "1 day, 10 miles" in page(as_gm, campaign)


def test_a_voyage_under_way_must_be_called_off_first(as_gm, campaign):
    voyage = put_to_sea(campaign)
    reply = as_gm.post(reverse("voyage-archive", args=[voyage.pk]))
    voyage.refresh_from_db()
    assert (reply.status_code, voyage.archived_at) == (409, None)
    assert "Call it off first" in reply.text


def test_an_archived_ship_is_listed_only_in_the_archive(as_gm, campaign):
    ship = fit_out(campaign=campaign, name="Auk", preset="keelboat")
    as_gm.post(reverse("ship-archive", args=[ship.pk]), {"revision": ship.revision}, follow=True)
    assert "Auk" not in page(as_gm, campaign)
    assert reverse("ship-bring-back", args=[ship.pk]) in page(as_gm, campaign, "campaign-archive")


@pytest.mark.parametrize("name", ["voyage-archive", "voyage-bring-back"])
def test_only_her_gms_archive_a_voyage(as_gm, as_other_gm, as_stranger, campaign, name):
    path = reverse(name, args=[arrive(campaign).pk])
    assert as_other_gm.post(path).status_code == as_stranger.post(path).status_code == 404
    assert as_gm.get(path).status_code == 405
