import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from campaigns.distances import DistanceField
from common import measures
from common.measures import UNITS, Measures, distance, money

FIELD = DistanceField(1, 100_000)


def using(unit):
    return measures.override(Measures(UNITS[unit]))


@pytest.mark.parametrize(
    ("unit", "typed", "miles"),
    [
        ("miles", "1,200", 1200),
        ("miles", "600 km", 372.8227),
        ("miles", " 40  Leagues ", 120),
        ("miles", "100nm", 115.0779),
        ("miles", "1 nautical mile", 1.1508),
        ("leagues", "40", 120),
        ("leagues", "2,5", 7.5),
        ("leagues", "2.25", 6.75),
        ("leagues", "90 mi.", 90),
        ("kilometres", "1 000 kilometers", 621.3712),
    ],
)
def test_a_distance_is_typed_in_any_unit_and_cleans_to_miles(unit, typed, miles):
    with using(unit):
        assert FIELD.clean(typed) == pytest.approx(miles, abs=0.0001)


@pytest.mark.parametrize("typed", ["far", "km", "12 furlongs", "1e3", "4 km 2", "nan"])
def test_what_is_no_distance_is_refused_with_examples(typed):
    with pytest.raises(ValidationError, match="such as 12, 600 km or 40 leagues"):
        FIELD.clean(typed)


def test_limits_are_told_in_the_campaigns_unit():
    with using("leagues"):
        with pytest.raises(ValidationError, match=r"from 0\.34 to 33,333 leagues"):
            FIELD.clean("40,000")
        assert [FIELD.clean("0.34"), FIELD.clean("33,333")] == [1.02, 99_999]


@given(st.sampled_from(list(UNITS)), st.floats(1, 100_000), st.integers(0, 9))
def test_a_field_that_is_saved_unchanged_keeps_its_miles(unit, miles, places):
    stored = round(miles, places)
    with using(unit):
        assert FIELD.clean(FIELD.prepare_value(stored)) == stored


def test_a_field_shows_short_figures():
    with using("kilometres"):
        assert FIELD.prepare_value(FIELD.clean("600")) == "600"
        assert FIELD.prepare_value(400) == "643.74"


def test_a_distance_typed_in_another_unit_is_shown_as_typed():
    with using("leagues"):
        assert FIELD.prepare_value(FIELD.clean("40 km")) == "40 kilometres"


def test_distances_and_sums_are_written_in_the_active_measures():
    assert [distance(1200.4), distance(1), money(12.5)] == ["1,200 miles", "1 mile", "12.50 gp"]
    with measures.override(Measures(UNITS["leagues"], "crowns", "crown")):
        assert [distance(m) for m in (120, 3, 1)] == ["40 leagues", "1 league", "0.3 leagues"]
        assert [money(1), money(2), money(0.5, trim=True)] == ["1 crown", "2 crowns", "0.5 crowns"]
