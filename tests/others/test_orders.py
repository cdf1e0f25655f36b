"""The GM puts ships on the chart and gives them orders."""

import pytest
from django.urls import reverse

from campaigns.services import set_calendar
from charts.models import LandVersion
from hazards.engine.land.shape import Land
from others import services
from others.models import Vessel
from others.roster import Roster
from tests.others.sea import back, click, eastward, listed, put, spot, tell
from tests.voyages.sailing import order, post
from tests.voyages.test_clock import YEAR


@pytest.fixture
def voyage(campaign):
    return eastward(campaign)


def add(client, voyage, **typed):
    return post(client, voyage, "voyage-other-ship", dialog=True, **typed)


def island(voyage, west, south, east, north):
    frame = voyage.frame()
    corners = [(west, south), (east, south), (east, north), (west, north)]
    frame.map.land_version = LandVersion.of(Land([[frame.pixels(*it) for it in corners]]))
    frame.map.save()


def test_one_click_puts_a_drawn_ship_on_the_bridges_chart(as_gm, voyage):
    url = reverse("voyage-other-ship", args=[voyage.pk])
    assert as_gm.get(f"{url}?at=50,60").context["form"]["at"].value() == click_as_shown(voyage)
    assert add(as_gm, voyage, at=click(voyage, 50, 60)).status_code == 204
    ship = listed(voyage, (row := Vessel.objects.get()).name).ship
    assert (spot(voyage, row.name), bool(ship.kind), ship.hands > 0) == ((50, 60), True, True)
    assert f'data-dialog="{url}{row.key}/"' in as_gm.get(voyage.get_absolute_url()).text


def click_as_shown(voyage):
    return "{:.15g}, {:.15g}".format(*voyage.frame().pixels(50, 60))


def test_a_preset_has_its_own_figures_but_for_those_typed(as_gm, voyage):
    add(as_gm, voyage, at=click(voyage, 0, 90), kind="warship", name="Retribution", skill=6)
    ship = listed(voyage, "Retribution").ship
    assert (ship.preset, ship.pace, ship.hands, ship.skill) == ("warship", 96, 40, 6)


def test_she_waits_sails_and_takes_new_orders_from_where_she_is(as_gm, voyage):
    put(voyage, (0, 100), "sail", (0, 400), wait=1)
    order(voyage, times=3)
    assert spot(voyage) == (0, 196)
    tell(as_gm, voyage, task="patrol", to=click(voyage, 60, 196))
    order(voyage)
    order(voyage)
    assert spot(voyage) == (24, 196)
    for _ in range(3):
        back(voyage)
    assert (voyage.day, spot(voyage)) == (0, (0, 100))


def test_lie_here_stops_her_or_moves_her(as_gm, voyage):
    put(voyage, (0, 100), "sail", (0, 400))
    order(voyage)
    tell(as_gm, voyage, task="lie")
    order(voyage)
    assert spot(voyage) == (0, 148)
    tell(as_gm, voyage, task="lie", to=click(voyage, -70, 0))
    tell(as_gm, voyage, task="sail", to=click(voyage, -70, 200))
    order(voyage)
    assert spot(voyage) == (-70, 48)


def test_her_way_goes_round_land_even_if_it_is_drawn_later(as_gm, voyage):
    put(voyage, (0, 100), "sail", (0, 300))
    island(voyage, -40, 150, 90, 200)
    assert [round(x / 10) for x, _ in listed(voyage).at_sea.route] == [-4, -4, 0]
    refused = tell(as_gm, voyage, task="sail", to=click(voyage, 20, 175))
    assert (refused.status_code, "too far inland" in refused.text) == (422, True)


def test_orders_for_a_later_day_follow_the_present_ones(as_gm, voyage):
    put(voyage, (0, 100), "sail", (0, 400))
    tell(as_gm, voyage, task="hunt", wait=2)
    stints = Roster.of(voyage).stints()
    told = [(it.begins, it.ends, round(it.ship.at[1]), it.ship.hunts) for it in stints]
    assert told == [(1, 3, 100, False), (3, None, 196, True)]
    tell(as_gm, voyage, do="cancel")
    assert [it.task for it in listed(voyage).orders] == ["sail"]


def test_the_campaigns_chart_has_the_same_form(as_gm, campaign, voyage):
    url = reverse("map-other-ship", args=[campaign.pk, voyage.frame().map.pk])
    typed = {"at": click(voyage, 0, 100), "to": click(voyage, 0, 300), "task": "patrol"}
    page = as_gm.post(url, typed | {"name": "Marigold"}, follow=True).text
    assert "Patrols to a point 200 miles to the north and back." in page
    as_gm.post(f"{url}{listed(voyage).key}/", {"do": "remove"})
    assert not Vessel.objects.exists()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"at": ""}, "Click the chart to show where."),
        ({"at": "-5, 3"}, "That is off the map."),
        ({"task": "sail"}, "where she is bound"),
        ({"name": "marigold"}, "already has a ship called marigold"),
        ({"goods_0": "Rum"}, "Say how many tons."),
    ],
)
def test_what_cannot_be_is_refused(as_gm, voyage, typed, said):
    put(voyage, (0, 100))
    refused = add(as_gm, voyage, **{"at": click(voyage, 9, 9)} | typed)
    assert (refused.status_code, said in refused.text, Vessel.objects.count()) == (422, True, 1)


def test_the_limits(as_gm, voyage, monkeypatch):
    monkeypatch.setattr(services, "MOST_OTHERS", 1)
    monkeypatch.setattr(services, "MOST_ORDERS", 2)
    put(voyage, (0, 100), "sail", (0, 400))
    assert "at most 1 other ships" in add(as_gm, voyage, at=click(voyage, 9, 9)).text
    for task in ("lie", "hunt"):
        order(voyage)
        tell(as_gm, voyage, task=task)
    assert (len(listed(voyage).orders), spot(voyage)) == (2, (0, 148))


def test_she_sails_from_a_date(as_gm, campaign):
    set_calendar(campaign=campaign, calendar=YEAR)
    campaign.refresh_from_db()
    voyage = eastward(campaign, start_date=campaign.world_calendar.ordinal(1720, 1, 1))
    date = {"date_day": 3, "date_month": 1, "date_year": 1720}
    points = {"at": click(voyage, 0, 100), "to": click(voyage, 0, 400)}
    add(as_gm, voyage, name="Marigold", pace=48, **points, **date)
    order(voyage, times=2)
    assert spot(voyage) == (0, 148)
    assert "more than 10,000 days" in add(as_gm, voyage, **points, **date | {"date_year": 9}).text
