import pytest
from django.urls import reverse

from campaigns import services
from campaigns.calendars import GREGORIAN, Calendar, Month
from common.refusals import Refusal
from tests.campaigns.worlds import TIDAL
from tests.ships.factories import fields
from tests.voyages.sailing import put_to_sea


@pytest.fixture
def voyage(campaign):
    services.set_calendar(campaign=campaign, calendar=TIDAL)
    return put_to_sea(campaign, start_date=TIDAL.ordinal(1492, 3, 25))


def calendar_of(**months):
    return Calendar(months=[Month(name=name, days=days) for name, days in months.items()])


@pytest.mark.parametrize(
    ("calendar", "date"),
    [
        (calendar_of(Thaw=30, Frost=31), "25 Thaw 1492"),
        (calendar_of(Frost=30, Thaw=20), "20 Thaw 1492"),
        (calendar_of(Always=99), "25 Always 1492"),
        (GREGORIAN, "25 March 1492"),
    ],
)
def test_a_voyage_keeps_its_date_when_the_calendar_changes(campaign, voyage, calendar, date):
    services.set_calendar(campaign=campaign, calendar=calendar)
    voyage.refresh_from_db()
    assert calendar.date(voyage.start_date) == date


def test_removing_the_calendar_removes_the_date(campaign, voyage):
    services.set_calendar(campaign=campaign, calendar=None)
    voyage.refresh_from_db()
    assert voyage.start_date is None


def test_a_refused_change_moves_no_date(campaign, voyage):
    with pytest.raises(Refusal):
        services.set_calendar(campaign=campaign, calendar=GREGORIAN, replacing="stale")
    voyage.refresh_from_db()
    assert TIDAL.date(voyage.start_date) == "25 Thaw 1492"


@pytest.fixture
def editor(as_gm, campaign, voyage):
    """Sends the page that was last shown, with some changes. Thaw is in row 2, counting from 0."""
    url = reverse("campaign-calendar", args=[campaign.pk])
    pages = [as_gm.get(url)]

    def send(typed):
        pages.append(as_gm.post(url, fields(pages[-1]) | typed))
        return pages[-1]

    return send


def start(voyage):
    voyage = type(voyage).objects.get(pk=voyage.pk)
    return voyage.start_date and voyage.ship.campaign.world_calendar.date(voyage.start_date)


def test_a_date_follows_its_month_through_a_new_name_and_a_new_place(editor, voyage):
    editor({"month-2-name": "Melt", "move": "add 1"})
    festival = {"month-2-name": "Lanterns", "month-2-days": "1", "month-2-festival": "on"}
    assert editor(festival).status_code == 302
    assert start(voyage) == "25 Melt 1492"


def test_a_date_follows_its_row_when_two_months_swap_names(editor, voyage):
    editor({"month-0-name": "Thaw", "month-2-name": "Frost"})
    assert start(voyage) == "25 Frost 1492"


def test_a_cleared_row_is_a_removed_month(editor, voyage):
    assert editor({"month-0-name": "", "month-0-days": ""}).status_code == 302
    assert start(voyage) == "25 Thaw 1492"


@pytest.mark.parametrize(
    ("typed", "choice", "loss", "date"),
    [
        ({"month-2-days": "20"}, "own", "becomes 20 Thaw 1492", "20 Thaw 1492"),
        ({"use": "gregorian"}, "gregorian", "becomes 25 March 1492", "25 March 1492"),
        ({"use": "none"}, "none", "is lost", None),
    ],
)
def test_a_change_that_cannot_keep_a_date_asks_first(editor, voyage, typed, choice, loss, date):
    question = editor(typed).text
    assert f"Petrel, Grey Quay to Far Skerry: the start date 25 Thaw 1492 {loss}." in question
    assert ("The months that you entered are not kept." in question) == (choice != "own")
    assert f'name="confirmed" value="{choice}"' in question
    assert start(voyage) == "25 Thaw 1492"
    editor({"confirmed": choice})
    assert start(voyage) == date


def test_removing_a_gregorian_calendar_that_dates_nothing_asks_nothing(as_gm, campaign):
    services.set_calendar(campaign=campaign, calendar=GREGORIAN)
    url = reverse("campaign-calendar", args=[campaign.pk])
    assert as_gm.post(url, fields(as_gm.get(url)) | {"use": "none"}).status_code == 302
