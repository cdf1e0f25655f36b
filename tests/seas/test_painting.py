import json

import pytest
import shapely
from django.urls import reverse

from charts.services import blank_chart
from seas.painting import version
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import order, put_to_sea, state, story


def mark(tool, *points, radius=20):
    return {"tool": tool, "radius": radius, "points": points}


def paint(client, map, *marks, over=None, do="save", follow=True, **more):
    map.refresh_from_db()
    sent = {"over": over or version(map), "marks": json.dumps(marks), "do": do} | more
    path = reverse("map-land", args=[map.campaign_id, map.pk])
    page = client.post(path, sent, follow=follow, headers={} if do else {"HX-Request": "true"})
    map.refresh_from_db()
    return page


def ashore(map, *spots):
    return shapely.contains_xy(map.land.shape, spots).tolist()


def test_a_trace_is_mended_by_strokes_in_their_order(as_gm, campaign):
    map = a_map(campaign)
    marks = [
        mark("water", (100, 100), (300, 100)),
        mark("sea", (700, 400)),
        mark("land", (150, 100)),
        mark("land", (500, 500), (600, 500)),
    ]

    assert 'id="painted"' in paint(as_gm, map, *marks, do="").text
    assert map.land is None
    paint(as_gm, map, *marks)

    assert ashore(map, (100, 200), (150, 100), (550, 510)) == [True] * 3
    assert ashore(map, (220, 100), (550, 530), (700, 400)) == [False] * 3


def test_a_stroke_that_crosses_itself_encloses_water(as_gm, campaign):
    map = a_map(campaign)
    paint(as_gm, map, mark("land", (400, 100), (800, 500), (800, 100), (400, 500), radius=10))
    assert ashore(map, (600, 300), (750, 300)) == [True, False]


def test_painting_all_the_land_away_leaves_a_map_with_none(as_gm, campaign):
    map = a_map(campaign)
    paint(as_gm, map, mark("land", (500, 300)))
    paint(as_gm, map, mark("water", (500, 300), radius=40))
    assert map.land is None


def test_a_stale_page_keeps_its_strokes_and_wipes_nothing(as_gm, as_co_gm, campaign):
    map = a_map(campaign)
    opened, mine = version(map), mark("land", (800, 300))
    paint(as_co_gm, map, mark("land", (500, 300)))

    page = paint(as_gm, map, mine, over=opened)

    assert (page.status_code, ashore(map, (500, 300), (800, 300))) == (422, [True, False])
    assert "This map has changed since you opened it" in page.text
    form = page.context["form"]
    paint(as_gm, map, *json.loads(form["marks"].value()), over=form["over"].value())
    assert ashore(map, (500, 300), (800, 300)) == [True, True]


def test_a_save_sent_again_does_not_undo_later_painting(as_gm, as_co_gm, campaign):
    map = a_map(campaign)
    sent = {"over": version(map), "once": "a" * 32}
    paint(as_gm, map, mark("sea", (700, 400)), **sent)
    paint(as_co_gm, map, mark("land", (500, 300)))

    assert paint(as_gm, map, mark("sea", (700, 400)), follow=False, **sent).status_code == 302
    assert ashore(map, (500, 300), (100, 100)) == [True, True]


def test_it_names_the_ports_that_the_sea_does_not_reach(as_gm, campaign):
    map = a_map(campaign, Deep=(100, 100), Tarn=(100, 250), Quay=(247, 100))

    page = paint(as_gm, map, mark("sea", (700, 400)), mark("water", (100, 250)))

    assert "The sea does not reach Deep, which lies inland." in page.text
    assert "The sea does not reach Tarn, which lies on a lake or other closed water." in page.text
    assert map.places.count() == 3


def test_land_over_a_ship_says_so_and_leaves_her_days_alone(as_gm, campaign):
    order(voyage := put_to_sea(campaign))
    map, before = blank_chart(campaign=campaign), (state(voyage), story(voyage, 1))

    page = paint(as_gm, map, mark("land", voyage.frame().pixels(*voyage.spot)))

    assert "The new land covers Petrel." in page.text
    assert (state(voyage), story(voyage, 1)) == before


def test_the_blank_chart_keeps_its_view_once_it_has_land(as_gm, campaign):
    voyage = put_to_sea(campaign)
    path, map = voyage.get_absolute_url(), voyage.frame().map

    def view():
        return as_gm.get(path).text.partition("data-origin=")[2].partition("data-")[0]

    before = view()
    paint(as_gm, map, mark("land", voyage.frame().pixels(200, 0)))
    assert map.land
    assert view() == before


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ([mark("sea", (700, 400)), mark("sea", (100, 100))], "whole picture was taken for sea"),
        ([mark("land", (500, 300), radius=900)], "no water at all"),
        ([mark("sea", (-5, 400))], "off the picture"),
        ([mark("sea", (700, 400))] * 41, "at most 40 times"),
        ([mark("land", *[(1, 1)] * 20_001)], "too much at once"),
        ([mark("land", (float("nan"), 1))], "not whole"),
        ([mark("land")], "not whole"),
        (["land"], "not whole"),
    ],
)
def test_bad_marks_are_refused_and_kept_on_the_page(as_gm, campaign, marks, cause):
    page = paint(as_gm, map := a_map(campaign), *marks)
    assert (page.status_code, map.land) == (422, None)
    assert cause in page.text
    assert page.context["form"]["marks"].value() == json.dumps(marks)


def test_a_coast_past_the_limit_is_refused(as_gm, campaign, monkeypatch):
    monkeypatch.setattr("hazards.engine.land.shape.MOST_CORNERS", 10)
    page = paint(as_gm, map := a_map(campaign), mark("land", (500, 300)))
    assert "at most 10 corners" in page.text
    assert map.land is None


def test_the_brush_is_under_the_charts_tab(as_gm, campaign):
    page = as_gm.get(reverse("map-land", args=[campaign.pk, a_map(campaign).pk])).text
    assert 'aria-current="true">Chart</a>' in page
    assert "In service" not in page
