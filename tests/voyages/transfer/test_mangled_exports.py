"""Whatever is done to an export, it is refused in our own words or gives a campaign that works."""

import json
import random
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.voyages.transfer.conftest import FIXTURE
from tests.voyages.transfer.playing import play_on
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.exports.pdf import typeset
from voyages.models import Voyage
from voyages.transfer.reading import BadExport, read_export

DATA = FIXTURE.read_bytes()
ODD = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    99,
    10**6,
    2**63,
    1e-300,
    0.5,
    1e13,
    "",
    " ",
    "x",
    "<\n\uffff",
]
ODD += ["fire", "mutiny", "in_port", "wrecked", "x" * 700, [], {}, [[]], ["x"], {"x": 1}]
GM_PAGES = ("", "chart/", "plans/", "rules/", "forecast/", "export/", "export.md", "export.csv")
PLAYERS_PAGES = ("", "export.html", "export.json", "export.foundry.json")


def mangle(document, luck):
    """Walks down at random, so that a rare field is hit as often as a common one."""
    holder, key = document, luck.choice([*document, *["voyages"] * 30, *["ships"] * 3])
    while isinstance(inner := holder[key], dict | list) and inner and luck.random() < 0.93:
        keys = list(inner) if isinstance(inner, dict) else list(range(len(inner)))
        deep = [k for k in ("steps", "state", "pending", "slate", "events") if k in keys]
        holder, key = inner, luck.choice(keys + deep * 4)
    like = [odd for odd in ODD if type(odd) is type(holder[key])]
    match luck.randrange(10):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, deepcopy(luck.choice(holder)))
        case 2 | 3:
            holder[key] = deepcopy(luck.choice(ODD))
        case _:
            holder[key] = deepcopy(luck.choice(like or ODD))


def survivor(luck, changes):
    """The export with that many changes that the reader lets through."""
    data = DATA
    while changes:
        document = json.loads(data)
        mangle(document, luck)
        with suppress(BadExport):
            read_export(mangled := json.dumps(document).encode())
            data, changes = mangled, changes - 1
    return data


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, len(DATA)), st.integers(0, 40), st.binary(max_size=6))
@pytest.mark.slow
def test_mangled_bytes_give_an_export_or_our_own_error(at, length, instead):
    with suppress(BadExport):
        assert read_export(DATA[:at] + instead + DATA[at + length :]).summary()["ships"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_whatever_gets_in_can_be_shown_played_and_exported(gm, as_gm, seed):
    luck = random.Random(seed)
    restored = imported(gm, survivor(luck, changes=40))
    campaign = restored.campaign
    assert content(imported(gm, file_of(campaign)).campaign) == content(campaign)
    link = campaign.shared_link.get_absolute_url()
    urls = [link, f"/campaigns/{campaign.pk}/"]
    urls += [f"/ships/{ship.pk}/{page}" for ship in restored.ships for page in ("", "story/")]
    for voyage in restored.voyages:
        urls += [f"/voyages/{voyage.pk}/{page}" for page in GM_PAGES]
        if not (voyage.archived_at or voyage.ship.archived_at):
            urls += [f"{link}voyages/{voyage.pk}/{page}" for page in PLAYERS_PAGES]
    assert {url for url in urls if as_gm.get(url, follow=True).status_code != 200} == set()
    for voyage in Voyage.objects.filter(ship__campaign=campaign):
        typeset(voyage.pk, for_gm=True)
        play_on(voyage, luck, orders=8)
    read_export(file_of(campaign))
