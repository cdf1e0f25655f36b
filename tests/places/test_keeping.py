"""Keeping places: their names, their notes, and through exports."""

import json
import re

import pytest
from django.urls import reverse

from charts.models import Place
from common.refusals import Refusal
from hazards.engine.commands import Day
from tests.places.charting import add, change, knowledge, players_get
from tests.routes.forms import forms_on
from tests.voyages.charts.maps import Plotter
from tests.voyages.sailing import order, pending, resolve, story
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.log.places import Gazetteer
from voyages.services.maps import remove_map, set_scale, show_map
from voyages.transfer.reading import BadExport


def listed(campaign):
    return [(it.name, it.kind, it.knowledge, it.spot) for it in campaign.places.all()]


def test_places_outlive_their_map(campaign, map):
    place = add(map, knowledge="rumoured", secret="Gold")
    remove_map(map=map)
    place.refresh_from_db()
    assert (place.map, place.secret) == (None, "Gold")


def test_two_places_on_a_map_cannot_share_a_name(as_gm, campaign, map):
    typed = {"name": "GREY QUAY", "kind": "sight", "knowledge": "known", "spot": "5, 5"}
    response = as_gm.post(reverse("map-places", args=[campaign.pk, map.pk]), typed)
    assert response.status_code == 422
    assert "already has a place called Grey Quay" in response.text


def test_a_form_left_open_does_not_undo_a_discovery(as_gm, campaign, map, voyage):
    place = add(map)
    url = reverse("place", args=[campaign.pk, map.pk, place.pk])
    old = next(form for form in forms_on(as_gm.get(url)) if form.path == url)
    order(voyage, Day())
    resolve(voyage)
    change(place, secret="A newer note")
    assert old.send(as_gm, {"kind": "sight"}).status_code == 302
    place.refresh_from_db()
    assert (knowledge(place), place.kind, place.secret) == ("known", "sight", "A newer note")


def test_a_port_cannot_take_a_hidden_dangers_name(map):
    add(map, "Sailor's Rest", kind="danger")
    with pytest.raises(Refusal, match="already has a place called Sailor's Rest"):
        add(map, "Sailor’s rest", spot=(5, 5), kind="port", knowledge="known")


def test_a_port_that_is_renamed_has_one_name_everywhere(as_gm, campaign, map, voyage):
    port = add(map, "Tarn", spot=(600, 300), kind="port", knowledge="known")
    plotter = Plotter(as_gm, voyage)
    plotter.click(600, 300)
    plotter.save()
    change(port, name="Newport")
    voyage.refresh_from_db()
    while not voyage.ended:
        pages = [as_gm.get(voyage.get_absolute_url() + tail).text for tail in ("", "route/")]
        pages += [players_get(voyage).text, as_gm.get(f"/campaigns/{campaign.pk}/").text]
        assert [("Newport" in page, "Tarn" in page) for page in pages] == [(True, False)] * 4
        order(voyage)
    assert "Newport" in story(voyage, voyage.day)
    with pytest.raises(Refusal, match="Newport was once called Tarn"):
        add(map, "Tarn")


def test_a_name_that_no_log_has_is_free_again_at_once(map):
    change(add(map, "Tarn"), name="Newport")
    assert add(map, "Tarn", spot=(5, 5)).pk


@pytest.fixture
def played(map, voyage):
    """One place is discovered, and the day waits at the next."""
    show_map(map=map, shown="explored")
    add(map, note="Gulls", secret="Gold")
    add(map, "Tarn", spot=(700, 300), kind="port", knowledge="rumoured", range=20)
    order(voyage, Day())
    resolve(voyage)
    order(voyage, Day())
    return voyage


@pytest.mark.parametrize("whole", [True, False], ids=["campaign", "voyage"])
def test_an_export_brings_places_rumours_and_discoveries(gm, campaign, played, whole):
    thing = campaign if whole else played
    restored = imported(gm, file_of(thing))
    [voyage], map = restored.voyages, restored.campaign.maps.get()
    assert content(restored.campaign if whole else voyage) == content(thing)
    places = Gazetteer(map.campaign_id)
    known = {place.name: places.knowledge(place) for place in places.on(map)}
    assert (known["Gull Rock"], known["Tarn"]) == ("known", "rumoured")
    assert map.shown == "explored"
    theirs, ours = Place.objects.filter(name="Tarn")
    assert theirs.ring == ours.ring
    assert pending(voyage).call.name == "Tarn"


def test_a_voyage_that_comes_home_changes_no_place(gm, campaign, played):
    file = file_of(played)
    change(campaign.places.get(name="Tarn"), name="New Tarn")
    before = listed(campaign)
    imported(gm, file, campaign)
    assert listed(campaign) == before


def test_a_place_on_a_map_that_the_file_lacks_is_refused(gm, campaign, played):
    export = content(campaign)
    export["parts"]["places"]["places"][0]["map"] = 4
    with pytest.raises(BadExport, match="the file has no map 4"):
        imported(gm, json.dumps(export).encode())


def test_a_phone_gets_the_nearest_places_each_day_and_the_whole_chart_has_all(map, voyage):
    for number in range(30):
        add(map, name=f"Isle {number}", spot=(880 - 20 * number, 280), knowledge="known")

    def isles(tail):
        return {
            int(n) for n in re.findall(r'data-name="Isle (\d+)"', players_get(voyage, tail).text)
        }

    # Her own port is the twentieth.
    assert isles("") == set(range(19))
    assert isles("chart/") == set(range(30))


def test_the_bridge_has_only_the_nearest_places_out_of_view(as_gm, map, voyage, monkeypatch):
    monkeypatch.setattr("voyages.charts.bridge.MOST_OUT_OF_VIEW", 2)
    set_scale(map=map, miles_per_pixel=100)
    for number in range(5):
        add(map, name=f"Isle {number}", spot=(10 * number, 10), knowledge="known", note="Far")
    page = as_gm.get(voyage.get_absolute_url()).text
    assert re.findall(r'data-name="(Isle \d)', page) == ["Isle 3", "Isle 4"]


def test_places_that_are_equally_far_out_of_view_are_limited_too(as_gm, map, voyage, monkeypatch):
    monkeypatch.setattr("voyages.charts.bridge.MOST_OUT_OF_VIEW", 2)
    set_scale(map=map, miles_per_pixel=100)
    for number in range(5):
        add(map, name=f"Isle {number}", spot=(10, 10), knowledge="known", note="Far")
    page = as_gm.get(voyage.get_absolute_url()).text
    assert len(re.findall(r'data-name="(Isle \d)', page)) == 2
