"""Aims, counters and plans, out to a file and back in."""

import json

import pytest

from aims.models import Aim
from tests.aims.stakes import aim, bound_for_tern, counter, place, plan, press, values
from tests.company.fleet import fresh
from tests.voyages.sailing import order
from tests.voyages.transfer.trips import content, file_of, imported, under_way
from voyages.transfer.reading import BadExport


@pytest.fixture
def voyage(as_gm, campaign):
    voyage = bound_for_tern(campaign)
    cook = voyage.ship.officers.get(key="cook").name
    job = aim(voyage, place=place(voyage), goods="Fever bark", tons=6, person=cook, last_day=4)
    wrath = counter(voyage, secret=True, every=1, value=1)
    plan(as_gm, voyage, when="mile", mile=150, then="move", moves=wrath.pk, by=2, note="News")
    plan(as_gm, voyage, when="aim", aim=job.pk, outcome="done", then="move", moves=wrath.pk, by=-1)
    plan(as_gm, voyage, when="place", goal=place(voyage).pk, then="note", note="A crowd")
    order(voyage)
    return voyage


def test_a_copy_stands_as_she_did_and_plays_on_apart(gm, as_gm, voyage):
    campaign = imported(gm, file_of(voyage.ship.campaign)).campaign
    assert content(campaign)["parts"]["stakes"] == content(voyage.ship.campaign)["parts"]["stakes"]
    copy = fresh(under_way(campaign, "Petrel"))
    order(copy, times=2)
    order(copy)
    assert "Its terms are met." in as_gm.get(copy.get_absolute_url()).text
    job = Aim.objects.get(campaign=campaign)
    press(as_gm, copy, done=job)
    assert (values(copy), values(voyage)) == ([5], [2])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"moves": "nothing"}, "none of the counters has this key"),
        ({"day": 3}, "give one of day, mile, place, counter and aim"),
        ({"voyage": 5}, "a mile needs one of the file’s voyages"),
    ],
)
def test_a_faulty_plan_is_refused_by_name(gm, voyage, change, said):
    data = content(voyage)
    data["parts"]["stakes"]["plans"][0] |= change
    with pytest.raises(BadExport, match=said):
        imported(gm, json.dumps(data).encode())
