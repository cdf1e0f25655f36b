"""Places beside the ports that routes keep, and through exports."""

import json
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from hazards.engine.commands import Day
from places import queries
from places.models import Place, Rumour
from places.services import remove_place, show_map
from tests.places.charting import add, change, counter, knowledge, players_get
from tests.voyages.sailing import order, pending, resolve
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.charts.services import forget_port, keep_port, remove_map
from voyages.transfer.reading import BadExport


def listed(campaign):
    return [(it.name, it.kind, it.knowledge, it.spot) for it in campaign.places.all()]


def test_a_kept_port_is_a_known_place_and_follows_the_old_services(campaign, map, voyage):
    keep_port(campaign=campaign, name="grey quay", map=map, spot=(10, 20))
    assert listed(campaign) == [("Grey Quay", "port", "known", (10, 20))]
    before = counter(campaign)
    forget_port(campaign=campaign, name="Grey Quay")
    assert (listed(campaign), counter(campaign)) == ([], before + 1)


def test_a_place_is_a_port_for_routes_while_that_is_its_kind(campaign, map):
    def ports():
        return {port.name: port.spot for port in campaign.ports.exclude(name="Grey Quay")}

    place = change(add(map, kind="port"), name="Tarn", spot=(5, 6))
    assert ports() == {"Tarn": (5, 6)}
    assert (change(place, kind="sight").pk, ports()) == (place.pk, {})
    remove_place(place=change(place, kind="port"))
    assert ports() == {}


def test_the_ports_of_an_older_database_become_places(campaign, map):
    keep_port(campaign=campaign, name="Θήρα")
    before = listed(campaign)
    Place.objects.all().delete()
    migration = import_module("places.migrations.0002_ports_become_places")
    migration.add_places(apps, SimpleNamespace(connection=connection))
    assert listed(campaign) == before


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
    order(voyage, Day())
    resolve(voyage)
    typed = {"name": "Gull Rock", "kind": "sight", "knowledge": "hidden"}
    url = reverse("place", args=[campaign.pk, map.pk, place.pk])
    assert as_gm.post(url, typed | {"initial-knowledge": "hidden"}).status_code == 302
    assert knowledge(place) == "known"


@pytest.fixture
def played(map, voyage):
    """One place is discovered, and the day waits at the next."""
    show_map(map=map, extent="explored")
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
    known = {place.name: it for place, it in queries.with_knowledge(map)}
    assert (known["Gull Rock"], known["Tarn"]) == ("known", "rumoured")
    assert queries.extent(map) == "explored"
    assert len(set(Rumour.objects.values_list("x", "y", "radius"))) == 1
    assert restored.campaign.ports.filter(name="Tarn").count() == 1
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
