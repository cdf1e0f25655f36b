import json
import random

import pytest
from django.apps import apps
from django.db import models

from charts import limits as charts
from common.refusals import Refusal
from hazards.engine.commands import CallOff
from ships.models import Ship
from tests.voyages.exports.files import gm_url, players_url, read
from tests.voyages.sailing import order, pending, put_to_sea, resolve
from tests.voyages.transfer.conftest import FIXTURE
from tests.voyages.transfer.cruise import add_a_cruise
from tests.voyages.transfer.playing import play_on, random_voyage
from tests.voyages.transfer.samples import add_map
from tests.voyages.transfer.trips import content, file_of, imported, off_the_blank_chart, under_way
from tests.voyages.transfer.world import add_a_world
from voyages.models import Voyage
from voyages.services.answers import answer_roll
from voyages.services.undo import redo, undo
from voyages.transfer import envelope, history, writing

# What a campaign keeps that its export leaves out on purpose.
LEFT_OUT = {"PlayerLink", "Invitation", "Job", "Chunk"}
MADE_ANEW = {
    "etag",
    "lock_group",
    "edition",
    "player_changes",
    "shown",
    "ticket",
    "image",
    "rules_choice",
    "log_bytes",
}
RENUMBERED = {"Officer.order", "Ship.revision", "Voyage.ship_revision", "Voyage.last_played"}
# A known port with no notes is written by its name and point alone.
RENUMBERED |= {"Place.key"}


def test_a_campaign_in_mid_fire_exports_the_same_again(rich, other_gm, monkeypatch):
    monkeypatch.setattr(writing, "_ROWS_AT_A_TIME", 2)
    monkeypatch.setattr(history, "_AT_A_TIME", 3)
    copy = imported(other_gm, file_of(rich)).campaign
    assert content(copy) == content(rich)
    assert list(copy.gms.all()) == [other_gm]
    assert copy.shared_link.token != rich.shared_link.token
    assert under_way(copy, "Ærling").rules_choice == copy.house_rules.get().choice


def test_every_column_of_every_table_comes_back(rich, gm):
    """A new model or field fails here until the export holds it, or it is listed above."""
    add_a_cruise(rich)
    add_a_world(rich)
    tables = [
        model
        for app in ("aims", "others", "campaigns", "charts", "hazards", "ships", "voyages")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ not in {*LEFT_OUT, "RulesCopy", "LandVersion"}
    ]
    originals = {model: list(model.objects.values_list("pk", flat=True)) for model in tables}
    imported(gm, file_of(rich))
    for model, pks in originals.items():
        columns = [
            field.name
            for field in model._meta.fields
            if not (field.is_relation or isinstance(field, models.AutoField))
            and field.name not in MADE_ANEW
            and f"{model.__name__}.{field.name}" not in RENUMBERED
        ]
        old, new = model.objects.filter(pk__in=pks), model.objects.exclude(pk__in=pks)
        assert pks, f"The sample campaign has no {model.__name__}."
        assert _rows(new, columns) == _rows(old, columns), model.__name__


def _rows(rows, columns):
    as_floats = (
        json.loads(json.dumps(row, default=str), parse_int=float)
        for row in rows.values_list(*columns)
    )
    return sorted(json.dumps(row, sort_keys=True) for row in as_floats)


def test_the_stored_export_of_version_1_opens_whole(gm, as_gm, document):
    campaign = imported(gm, FIXTURE.read_bytes()).campaign
    again = off_the_blank_chart(content(campaign), document)
    # A pack is written out afresh, with any defaults that have been added since.
    for voyage in (*again["voyages"], *document["voyages"]):
        voyage["rules"] = len(voyage["rules"])
    assert _without_additions(again, document) == document | {"version": envelope.VERSION}
    voyage = under_way(campaign, "Petrel")
    assert pending(voyage).call.id == "fire.3"
    assert [row.value for row in pending(voyage).call.rows[:2]] == [18, 7]
    assert "The galley is filthy." in read(as_gm, gm_url(voyage, "md"))
    resolve(voyage, ends=True)
    assert voyage.day == 4


def _without_additions(new, old):
    if isinstance(old, dict):
        return {key: _without_additions(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [_without_additions(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.mark.slow
def test_play_goes_on_alike_with_undo_and_redo(rich, gm, as_gm):
    twins = rich, imported(gm, file_of(rich)).campaign
    logs = []
    for campaign in twins:
        burning, other = under_way(campaign, "Petrel"), under_way(campaign, "Ærling")
        redo(voyage=other, revision=other.revision)
        assert other.day == 3
        row = pending(burning).call.rows[2]
        officer, ticket = burning.ship.officers.get(key=row.officer), pending(burning).ticket
        answer_roll(voyage=burning, officer=officer, ticket=ticket, key=row.key, typed="20")
        resolve(burning, roll_on=True)
        logs.append(read(as_gm, players_url(burning, "md")))
        while burning.last_step.number or pending(burning):
            undo(voyage=burning, revision=burning.revision)
        assert burning.ship.officers.get(key="cook").aboard
    assert logs[0] == logs[1]
    assert content(twins[0]) == content(twins[1])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_played_comes_back_and_plays_on_alike(campaign, gm, seed):
    voyage = random_voyage(campaign, random.Random(seed), orders=45)
    [copy] = imported(gm, file_of(voyage), campaign).voyages
    assert content(copy) == content(voyage)
    for each in (voyage, copy):
        play_on(each, random.Random(seed), orders=12)
    assert content(copy) == content(voyage)


def test_a_voyage_brings_her_ship_calendar_and_map(rich, campaign, gm):
    voyage = under_way(rich, "Petrel")
    [copy] = imported(gm, file_of(voyage), campaign).voyages
    assert content(copy) == content(voyage)
    assert copy.ship.campaign == campaign
    assert copy.ship.at_sea
    assert copy.placing.map.campaign == campaign


def test_a_voyage_that_comes_home_shares_her_map(rich, gm):
    [copy] = imported(gm, file_of(under_way(rich, "Petrel")), rich).voyages
    assert copy.placing.map == rich.maps.exclude(image="").get()


def test_a_voyage_with_no_room_for_her_map_changes_nothing(rich, campaign, gm, monkeypatch):
    monkeypatch.setattr(charts, "MAPS", 1)
    add_map(campaign, "red")
    with pytest.raises(Refusal, match="has 1 maps, the most that it can"):
        imported(gm, file_of(under_way(rich, "Petrel")), campaign)
    campaign.refresh_from_db()
    assert campaign.calendar is None
    assert not campaign.ships.exists()


def test_a_failure_half_way_leaves_no_row_and_no_picture(rich, gm, settings, monkeypatch):
    data, pictures = file_of(rich), set(settings.MEDIA_ROOT.rglob("*.jpg"))
    monkeypatch.setattr(history, "play_step", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        imported(gm, data)
    assert gm.campaigns.count() == 1
    assert set(settings.MEDIA_ROOT.rglob("*.jpg")) == pictures


def test_an_ended_voyage_and_the_edits_since_can_be_undone(campaign, gm):
    voyage = put_to_sea(campaign)
    order(voyage, CallOff())
    [fresh] = imported(gm, file_of(voyage)).voyages
    undo(voyage=fresh, revision=fresh.revision)
    assert not fresh.ended
    assert fresh.ship.campaign.name == "The voyages of Petrel"

    # As release 0.1.0 edited her: in her rows, with no step.
    Ship.objects.filter(pk=voyage.ship_id).update(name="Gull", revision=99)
    [edited] = imported(gm, file_of(Voyage.objects.get(pk=voyage.pk))).voyages
    assert edited.ship.name == "Gull"
    undo(voyage=edited, revision=edited.revision)
    assert (edited.ended, edited.ship.name) == (True, "Petrel")


def test_an_old_voyage_finds_her_ship_in_harbour(rich, gm):
    [ship] = imported(gm, file_of(Voyage.objects.get(ended=True))).ships
    assert not ship.at_sea


def test_an_empty_campaign_comes_back(campaign, gm):
    assert file_of(imported(gm, file_of(campaign)).campaign) == file_of(campaign)
