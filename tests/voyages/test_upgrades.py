"""What the first release stored, read by a later one with more fields, tables and formats."""

import json
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from django.core.cache import cache
from django.urls import reverse
from pydantic import TypeAdapter

from common.formats import TooNew
from hazards.engine import packs
from hazards.engine.events import KINDS
from hazards.engine.events.base import Public
from hazards.engine.events.sailing import Sailed
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import defaults, files, schema
from tests.voyages.sailing import hazard, order, pending, put_to_sea, resolve
from voyages import stored
from voyages.log.players import PlayersLogbook
from voyages.models import RulesCopy, Step, Voyage
from voyages.transfer.embedded_files import pack_in
from voyages.transfer.reading import BadExport, read_export
from voyages.transfer.services import restore
from voyages.transfer.writing import write_voyage

FIXTURES = sorted(Path(__file__).parent.parent.glob("fixtures/**/*.json"))


@dataclass(frozen=True, kw_only=True)
class Tides:
    rise: int


@dataclass(frozen=True, kw_only=True)
class LaterPack(schema.Pack):
    tides: Tides = field(default_factory=defaults.from_standard("tides", Tides))


class LaterSailed(Sailed):
    with_the_tide: Public[bool] = False


@pytest.fixture
def upgrade_shipslog(monkeypatch):
    def upgrade():
        standard = defaults.standard_data() | {"tides": {"rise": 12}}
        monkeypatch.setattr(defaults, "standard_data", lambda: standard)
        monkeypatch.setattr(files, "_PACK", TypeAdapter(LaterPack))
        monkeypatch.setitem(KINDS, "sailed", LaterSailed)
        forget()

    def forget():
        for cached in (RulesCopy.pack, packs.built_in, pack_in):
            cached.cache_clear()
        cache.clear()

    yield upgrade
    forget()


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
@pytest.mark.slow
def test_fixtures_open_and_import_with_a_new_field_and_a_new_table(
    fixture, gm, as_gm, as_stranger, upgrade_shipslog
):
    earlier = restore(gm=gm, export=read_export(fixture.read_bytes()))
    upgrade_shipslog()
    later = restore(gm=gm, export=read_export(fixture.read_bytes()))
    for restored in (earlier, later):
        token, days = restored.campaign.shared_link.token, []
        for voyage in Voyage.objects.filter(ship__campaign=restored.campaign):
            assert voyage.last_step.pack.tides == Tides(rise=12)
            assert as_gm.get(voyage.get_absolute_url()).status_code == 200
            if not voyage.archived_at and not voyage.ship.archived_at:
                assert (
                    as_stranger.get(reverse("players-voyage", args=[token, voyage.pk])).status_code
                    == 200
                )
            days += PlayersLogbook(voyage).events_of([Sailed])
        assert days
        assert {event.with_the_tide for _, event in days} == {False}


def test_steps_pending_steps_and_exports_are_upgraded_by_their_format(
    monkeypatch, gm, as_gm, campaign
):
    voyage = put_to_sea(campaign)
    order(voyage)
    order(voyage, hazard("fog"))
    exported, old = "".join(write_voyage(voyage)).encode(), stored.FORMAT

    def doubled(event):
        if event["kind"] != "sailed":
            return event
        return event | {"figures": event["figures"] | {"miles": event["figures"]["miles"] * 2}}

    def renamed(state):
        return state | {"ship": state["ship"] | {"name": f"{state['ship']['name']} II"}}

    monkeypatch.setattr(stored, "FORMAT", old + 1)
    monkeypatch.setattr("voyages.transfer.envelope.VERSION", old + 1)
    monkeypatch.setitem(stored.EVENT.upgrades, old, doubled)
    monkeypatch.setitem(stored.STATE.upgrades, old, renamed)
    voyage = Voyage.objects.get(pk=voyage.pk)
    assert pending(voyage).played.state.ship.name == "Petrel II"
    again = "".join(write_voyage(voyage)).encode()
    copies = [restore(gm=gm, export=read_export(file)).voyages[0] for file in (exported, again)]
    for each in (voyage, *copies):
        resolve(each, 20)
        assert Voyage.objects.get(pk=each.pk).last_step.state.ship.name == "Petrel II"
        assert [event.miles for _, event in PlayersLogbook(each).events_of([Sailed])] == [240, 120]


def test_data_from_a_newer_version_is_refused_by_name(as_gm, campaign):
    voyage = put_to_sea(campaign)
    order(voyage)
    document = json.loads("".join(write_voyage(voyage))) | {"version": 99}
    with pytest.raises(BadExport, match=r"newer version of Shipslog.*format version 99"):
        read_export(json.dumps(document).encode())
    with pytest.raises(FaultyFile, match=r"pack is from a newer version.*format version 99"):
        packs.pack_from(tomllib.loads(packs.write_pack(packs.built_in("none"))) | {"format": 99})
    Step.objects.update(format=99)
    with pytest.raises(TooNew, match=r"log is from a newer version.*format version 99"):
        Voyage.objects.get().last_step.state  # noqa: B018
    as_gm.raise_request_exception = False
    page = as_gm.get(voyage.get_absolute_url())
    assert (page.status_code, "format version 99" in page.text) == (409, True)
