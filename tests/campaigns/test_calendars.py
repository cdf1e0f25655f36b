from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from campaigns.calendars import GREGORIAN, Calendar, LeapRule, Month
from tests.campaigns.worlds import TIDAL


def days_from(calendar, start, count):
    return [calendar.date(calendar.ordinal(*start) + n) for n in range(count)]


def test_a_festival_stands_between_months():
    assert days_from(TIDAL, (1492, 1, 30), 3) == ["30 Frost 1492", "Midwinter 1492", "1 Thaw 1492"]


def test_a_leap_day_comes_only_in_a_leap_year():
    assert days_from(TIDAL, (1492, 3, 30), 3) == ["30 Thaw 1492", "Moot 1492", "1 Harvest 1492"]
    assert days_from(TIDAL, (1493, 3, 30), 2) == ["30 Thaw 1493", "1 Harvest 1493"]


def test_the_year_ends():
    assert days_from(TIDAL, (1492, 6, 3), 2) == ["3 Yule 1492", "1 Frost 1493"]


def test_the_era_follows_the_year():
    assert TIDAL.model_copy(update={"era": "SR"}).date(1) == "1 Frost 1 SR"


@pytest.mark.parametrize(("year", "next_day"), [(1900, "1 March"), (2000, "29 February")])
def test_gregorian_centuries(year, next_day):
    assert days_from(GREGORIAN, (year, 2, 28), 2)[1] == f"{next_day} {year}"


@settings(derandomize=True, deadline=None)
@given(st.dates())
def test_gregorian_agrees_with_python(day: date):
    assert GREGORIAN.ordinal(day.year, day.month, day.day) == day.toordinal()
    assert GREGORIAN.parts(day.toordinal()) == (day.year, day.month, day.day)


def test_every_day_agrees_with_counting_one_by_one():
    calendar = Calendar(
        months=(Month(name="Ebb", days=2, leap_days=3), Month(name="Flood", days=1)),
        leap=LeapRule(every=3, except_every=6, unless_every=18, from_year=2),
    )
    dates = []
    for year in range(-40, 41):
        since = year - 2
        leap = since % 3 == 0 and (since % 6 != 0 or since % 18 == 0)
        dates += [(year, 1, day) for day in range(1, 6 if leap else 3)] + [(year, 2, 1)]
    for ordinal, parts in enumerate(dates, start=1 - dates.index((1, 1, 1))):
        assert calendar.parts(ordinal) == parts
        assert calendar.ordinal(*parts) == ordinal


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ((1492, 3, 31), "Thaw has 30 days in 1492"),
        ((1493, 4, 1), "Moot falls only in leap years"),
        ((1492, 7, 1), "no month 7"),
        ((1492, 0, 1), "no month 0"),
    ],
)
def test_a_date_that_does_not_exist_is_refused(parts, message):
    with pytest.raises(ValueError, match=message):
        TIDAL.ordinal(*parts)


THAW = {"name": "Thaw", "days": 30}
LEAPING = THAW | {"leap_days": 1}


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ({"months": []}, "at least 1 item"),
        ({"months": [THAW], "format": 2}, "format"),
        ({"months": [THAW], "moons": 2}, "moons"),
        ({"months": [THAW, THAW | {"name": " thaw"}]}, "Two months are called Thaw"),
        ({"months": [THAW | {"days": 0}]}, "Thaw has no days"),
        ({"months": [THAW | {"days": True}]}, "valid integer"),
        ({"months": [THAW | {"name": "Th\0aw"}]}, "pattern"),
        ({"months": [LEAPING]}, "no leap rule"),
        ({"months": [THAW], "leap": {"every": 4}}, "no month has a leap day"),
        ({"months": [LEAPING | {"days": 0}], "leap": {"every": 4}}, "A year must have"),
        ({"months": [LEAPING], "leap": {"every": 4, "except_every": 10}}, "multiple of 4"),
        ({"months": [LEAPING], "leap": {"every": 4, "unless_every": 8}}, "some are skipped"),
    ],
)
def test_an_impossible_calendar_is_refused(stored, message):
    with pytest.raises(ValidationError, match=message):
        Calendar.model_validate(stored)
