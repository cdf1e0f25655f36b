import pytest

from campaigns import services
from campaigns.calendars import GREGORIAN, Calendar, Month
from common.refusals import Refusal
from tests.campaigns.worlds import TIDAL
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
