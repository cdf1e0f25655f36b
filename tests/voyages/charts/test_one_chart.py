"""The GM's chart leads from one job to the next, and draws each thing once."""

from hazards.engine.route import TypedLeg
from tests.voyages.charts.maps import Plotter, a_map
from tests.voyages.sailing import order, put_to_sea
from voyages.charts import contents
from voyages.log.gm import GmLogbook
from voyages.models import Voyage
from voyages.services.maps import set_scale
from voyages.services.places import save_place


def test_a_new_map_asks_for_the_ship_at_sea_and_then_becomes_her_chart(as_gm, campaign):
    voyage, map = put_to_sea(campaign), a_map(campaign, Grey_Quay=(100, 500))
    path = f"/campaigns/{campaign.pk}/charts/{map.pk}/"
    assert 'id="ship-tool" open' in as_gm.get(path).text
    bridge = as_gm.post(f"{path}ship/", {"ship": voyage.pk}, follow=True)
    assert bridge.request["PATH_INFO"] == voyage.get_absolute_url()
    # The chart on which places are added has her course.
    chart = as_gm.get(path).text
    assert 'id="places-tool" open' in chart
    assert "Chart of the voyage from Grey Quay to Far Skerry" in chart


def test_a_corrected_scale_draws_no_second_home_port(campaign):
    map = a_map(campaign, Grey_Quay=(100, 500))
    order(put_to_sea(campaign, legs=[TypedLeg("Cape", 400)]))
    set_scale(map=map, miles_per_pixel=4)
    book = GmLogbook(Voyage.objects.get())
    shown = contents.whole(book, book.condition)
    assert [each.name for each in (*shown.signs, *shown.places)] == ["Grey Quay", "Cape"]


def test_a_draft_says_why_a_hidden_place_gives_only_a_heading(as_gm, campaign):
    map = a_map(campaign, Grey_Quay=(100, 500))
    save_place(map=map, name="Lair", kind="port", spot=(300, 500))
    reply = Plotter(as_gm, put_to_sea(campaign)).press("click", click="400, 0")
    assert "The players do not know where Lair lies." in reply.text
