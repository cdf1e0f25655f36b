import base64
import re
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from PIL import Image

from charts import background
from charts.frames import Frame
from charts.pens import breadth
from hazards.engine.commands import ChosenWind, Day, Incident
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import hazard, order, put_to_sea
from voyages.access import IN_FULL
from voyages.charts import contents
from voyages.charts.drawing import Chart, standalone_chart
from voyages.charts.framing import framed
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import EventRow
from voyages.services.maps import show_map
from voyages.services.notes import reveal
from voyages.services.placings import set_placing
from voyages.services.undo import undo

TEXT = "{http://www.w3.org/2000/svg}text"


def drawn(name, book):
    if name == "track":
        shown, size = contents.recent(book, book.condition), background.FILLING
        return Chart(shown, size, "/base/", framed(shown, size)).svg()
    context = {"book": book, "condition": book.condition, "base": "/base/"}
    return render_to_string(f"voyages/charts/_{name}.html", context)


def whole(voyage):
    book = GmLogbook(voyage)
    return contents.whole(book, book.condition)


def box(label):
    x, y, size = (float(label.get(name)) for name in ("x", "y", "font-size"))
    width = breadth(label.text, size)
    x -= width * {"start": 0, "middle": 0.5, "end": 1}[label.get("text-anchor")]
    return x, y - size * 0.7, x + width, y


def test_the_track_turns_at_a_waypoint_passed_in_the_day(campaign):
    voyage = put_to_sea(campaign, legs=[TypedLeg("Cape", 100, 90), TypedLeg("Wick", 500, 0)])
    order(voyage)
    assert [(round(x), round(y)) for x, y in whole(voyage).track] == [(0, 0), (100, 0), (100, 20)]


@pytest.mark.parametrize("name", ["track", "pictures"])
def test_each_event_has_a_mark_that_leads_to_its_day(campaign, name):
    voyage = put_to_sea(campaign, pause="never")
    order(voyage)
    order(voyage, hazard("fog", 5))
    order(voyage)
    order(voyage, Incident(title="A whale", quality=-1))
    marks = re.findall(r'<a href="([^"]+)"[^>]*><title>([^<]+)', drawn(name, GmLogbook(voyage)))
    assert set(marks) == {
        ("/base/?since=2#day-2", "Day 2: Fog"),
        ("/base/?since=3#day-3", "Day 3: A whale"),
    }
    undo(voyage=voyage, revision=voyage.revision)
    assert "whale" not in drawn(name, GmLogbook(voyage))


@pytest.mark.parametrize(
    "size", [background.WIDE, background.NARROW, background.FILLING], ids=lambda s: s.name
)
@pytest.mark.slow
def test_names_stay_on_the_sheet_and_apart_on_any_bearing(campaign, size):
    for bearing in range(0, 360, 30):
        legs = [TypedLeg("Saint Orla’s Haven", 500, bearing)]
        voyage = put_to_sea(campaign, legs=legs, origin="Widowmaker Wharf")
        order(voyage)
        chart = ElementTree.fromstring(Chart(whole(voyage), size, "/").svg())
        labels = [label for label in chart.iter(TEXT) if "miles" not in label.text]
        ship = {"Petrel"} if size is background.FILLING else set()
        assert {label.text for label in labels} == {"Saint Orla’s Haven", "Widowmaker Wharf", *ship}
        for left, top, right, bottom in map(box, labels):
            assert 0 < left < right < size.width
            assert 0 < top < bottom < size.height
        for a, b in combinations(map(box, labels), 2):
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_the_scale_bar_is_true(campaign):
    chart = Chart(whole(put_to_sea(campaign, miles=1000)), background.WIDE, "/")
    length, miles = re.search(r'"M0 0H([\d.]+)V4.*?>(\d+) miles<', chart.svg()).groups()
    on_the_sheet = chart.project((0, 0))[1] - chart.project((0, int(miles)))[1]
    assert float(length) == pytest.approx(on_the_sheet, abs=0.1)


def test_the_small_chart_reads_only_the_last_month(campaign):
    def queries():
        book = GmLogbook(IN_FULL.get(pk=voyage.pk))
        with CaptureQueriesContext(connection) as made:
            drawn("track", book)
        return len(made)

    voyage = put_to_sea(campaign, miles=900_000, pause="never", options=Options(route=True))
    order(voyage, hazard("fog", 5))
    assert queries() == 3
    for _ in range(40):
        order(voyage)
    book = GmLogbook(voyage)
    assert queries() == 3
    assert [fix.day for fix in contents.recent(book, book.condition).fixes] == [*range(11, 42)]
    assert "Fog" not in drawn("track", book)
    assert "to Far Skerry</text>" in drawn("track", book)
    assert "Fog" in drawn("pictures", book)


def test_the_rose_tells_heading_wind_and_point_of_sail(campaign):
    legs = [TypedLeg("Wick", 900, 90)]
    voyage = put_to_sea(campaign, legs=legs, options=Options(sailing="wind"), pause="never")
    assert 'aria-label="Heading east."' in drawn("rose", GmLogbook(voyage))
    order(voyage, Day(hazard="none", wind=ChosenWind(strength=8, blows_from="NW")))
    rose = drawn("rose", GmLogbook(voyage))
    assert "Heading east, with the wind from the north-west, on the quarter." in rose
    assert {"90", "315"} <= set(re.findall(r"rotate\((\d+)\)", rose))


def test_she_keeps_her_heading_when_she_arrives(campaign):
    voyage = put_to_sea(campaign, legs=[TypedLeg("Cape", 10, 90), TypedLeg("Wick", 10, 225)])
    order(voyage)
    assert "Heading south-west" in drawn("rose", GmLogbook(voyage))


def test_hidden_quality_is_drawn_as_a_mood_and_no_finer(campaign):
    def pictures(change):
        voyage = put_to_sea(campaign, hide_quality=True)
        order(voyage, Incident(title="Rum", quality=change))
        return drawn("pictures", PlayersLogbook(voyage)), drawn("pictures", GmLogbook(voyage))

    (players, gms), (players_too, gms_too) = pictures(1), pictures(2)
    assert players == players_too
    assert "willing" in players
    assert "+5, willing" in gms
    assert "+6, willing" in gms_too


def test_an_encounter_is_marked_for_players_once_it_is_revealed(campaign):
    voyage = put_to_sea(campaign)
    order(voyage)
    before = drawn("pictures", PlayersLogbook(voyage))
    figures = {"name": "Kraken", "text": "It waits."}
    EventRow.objects.create(step=voyage.last_step, order=9, kind="encounter", figures=figures)
    assert "Day 1: Kraken" in drawn("pictures", GmLogbook(voyage))
    assert drawn("pictures", PlayersLogbook(voyage)) == before
    reveal(voyage=voyage, day=1, secret=GmLogbook(voyage).days(1, 1)[0].writings[0].handle)
    assert "Day 1: Kraken" in drawn("pictures", PlayersLogbook(voyage))


def test_names_stay_text(campaign):
    name = '<b a="1">&\uffff'
    voyage = put_to_sea(campaign, origin=name, legs=[TypedLeg(name, 900)])
    order(voyage, Incident(title=name, quality=1))
    assert "<b " not in drawn("pictures", GmLogbook(voyage))
    chart = ElementTree.fromstring(standalone_chart(GmLogbook(voyage)))
    assert '<b a="1">& ' in [label.text for label in chart.iter(TEXT)]


def test_a_map_is_drawn_and_embedded_only_for_those_who_may_see_it(campaign):
    def for_players():
        book = PlayersLogbook(voyage)
        return drawn("track", book), drawn("pictures", book), standalone_chart(book)

    map = a_map(campaign)
    legs = [TypedLeg("Wick", 1000, 90)]
    voyage = put_to_sea(campaign, legs=legs, options=Options(route=True), pause="never")
    order(voyage, hazard("fog", 5))
    show_map(map=voyage.frame().map, shown="none")
    plain = for_players()
    set_placing(voyage, Frame.at(map, (100, 100)))
    assert for_players() == plain
    assert '<image href="/base/map.jpg' in drawn("track", GmLogbook(voyage))

    show_map(map=map, shown="whole")
    assert all("<image" in picture for picture in for_players())
    (address,) = re.findall(r'href="([^"]+)"', for_players()[2])
    piece = Image.open(BytesIO(base64.b64decode(address.removeprefix("data:image/jpeg;base64,"))))
    assert piece.getpixel((5, 5)) == pytest.approx((0, 100, 0), abs=4)


def test_a_crowded_chart_still_lists_every_mark(campaign):
    voyage = put_to_sea(campaign)
    for number in range(40):
        order(voyage, Incident(title=f"Brawl {number}", hands=1))
    pictures = drawn("pictures", GmLogbook(voyage))
    assert pictures.count("Day 0</a> Brawl") == 40
    assert pictures.count("<title>Day 0: Brawl") == 2
