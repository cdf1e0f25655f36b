"""A player points at the chart."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.voyages.sailing import order
from voyages import limits
from voyages.charts.drawing import standalone_chart
from voyages.log.players import PlayersLogbook


def pointers(voyage):
    voyage.refresh_from_db()
    return [spot for _, spot in PlayersLogbook(voyage).pointers]


def test_everybody_sees_it_until_the_day_is_over(as_gm, voyage, bosun, cook, screen):
    cook.send("players-point", spot="30, 40")
    sign, bridge = f'data-name="{cook.officer.name}"', as_gm.get(voyage.get_absolute_url()).text
    assert all(sign in page for page in (bridge, bosun.page(), screen().text))
    assert "points 50 miles to the north-east" in bridge
    assert cook.officer.name not in standalone_chart(PlayersLogbook(voyage))
    order(voyage)
    assert sign not in screen().text


def test_pointing_is_limited_but_taking_it_back_is_not(voyage, cook, monkeypatch):
    for east in range(limits.POINTS_A_MINUTE):
        cook.send("players-point", spot=f"{east}, 0")
    assert pointers(voyage) == [(east, 0)]
    cook.send("players-point", stop="on")
    assert "times a minute" in cook.send("players-point", spot="1, 1").text
    assert pointers(voyage) == []
    later = timezone.now() + timedelta(seconds=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    cook.send("players-point", spot="1, 1")
    assert pointers(voyage) == [(1, 1)]


@pytest.mark.parametrize(
    ("spot", "why"), [("", "Click the chart"), ("nan, 1", "not a point"), ("1e9, 0", "at most")]
)
def test_what_is_no_spot_is_refused(voyage, cook, spot, why):
    assert why in cook.send("players-point", spot=spot).text
    assert pointers(voyage) == []
