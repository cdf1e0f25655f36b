"""A ship has one history: every change to her is a step, and Redo brings back what Undo took."""

from dataclasses import replace

import pytest
from django.urls import reverse

from common.refusals import Refusal
from hazards.engine.commands import AmendOfficer, CallOff, EndWreck, Incident
from hazards.engine.crew import Person
from hazards.engine.dice import Dice
from hazards.engine.pauses import Answer
from hazards.engine.ship import ShipPart
from hazards.engine.state import Options
from ships import services
from ships.models import Ship
from ships.queries import sheet
from ships.readers import ListedPerson
from tests.voyages.sailing import hazard, mark, order, pending, put_to_sea, resolve, state, story
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.services import undo as undoing
from voyages.services.bonuses import edit_bonuses
from voyages.services.notes import write_notes
from voyages.story.services import archive as archive_voyage


def undo(voyage, **more):
    voyage.refresh_from_db()
    return undoing.undo(voyage=voyage, revision=voyage.revision, **more)


def redo(voyage):
    voyage.refresh_from_db()
    undoing.redo(voyage=voyage, revision=voyage.revision)


def her(voyage):
    return Ship.objects.get(pk=voyage.ship_id)


def rows(voyage):
    ship = her(voyage)
    return sheet(ship), ship.berths, ship.cargo_tons, ship.fate, ship.at_sea


def edit(voyage, service, **given):
    ship = her(voyage)
    service(ship=ship, revision=ship.revision, **given)
    voyage.refresh_from_db()


def change_figures(voyage):
    now = sheet(her(voyage))
    figures = {"armour": 3, "max_armour": 9, "seaworthiness": 7, "max_seaworthiness": 8}
    figures |= {"hands": 9, "usual_hands": 9, "quality": 7, "berths": 77, "cargo_tons": 1.5}
    edit(voyage, services.edit_ship, name="Gull", hold=replace(now.hold, purse=50), **figures)


def put_cook_ashore(voyage):
    ship = her(voyage)
    services.put_ashore(officer=ship.officers.get(key="cook"), revision=ship.revision)


EDITS = {
    "figures": change_figures,
    "repair": lambda v: edit(v, services.repair),
    "component": lambda v: edit(
        v, services.save_component, component=ShipPart("", "Ram", "weapon", 9, 9)
    ),
    "removal": lambda v: edit(v, services.remove_component, key="helm"),
    "officer": lambda v: edit(v, services.save_officer, officer=Person("", "Tam", ["bosun"])),
    "ashore": put_cook_ashore,
    "roster": lambda v: edit(v, services.import_roster, people=[ListedPerson("Ida", 2, "captain")]),
}
RAMMED = Incident(title="Rammed", damage=Dice.parse("40"))


@pytest.fixture
def arrived(campaign):
    voyage = put_to_sea(campaign, miles=100)
    order(voyage, RAMMED)
    order(voyage)
    return voyage


@pytest.fixture
def at_sea(voyage):
    order(voyage, RAMMED)
    return voyage


@pytest.fixture
def in_a_fire(at_sea):
    order(at_sea, hazard("fire"))
    resolve(at_sea, 1)
    return at_sea


@pytest.mark.parametrize("when", ["at_sea", "in_a_fire", "arrived"])
@pytest.mark.slow
def test_every_edit_is_a_step_with_undo_and_redo(request, when):
    voyage = request.getfixturevalue(when)
    history = [rows(voyage)]
    for name, change in EDITS.items():
        change(voyage)
        assert rows(voyage) != history[-1], name
        history.append(rows(voyage))
    for earlier in reversed(history[:-1]):
        undo(voyage)
        assert rows(voyage) == earlier
    for later in history[1:]:
        redo(voyage)
        assert rows(voyage) == later


def test_an_edit_in_a_fire_keeps_the_damage_so_far_and_outlasts_the_day(in_a_fire):
    burnt = pending(in_a_fire).played.state.ship.damage
    change_figures(in_a_fire)
    assert pending(in_a_fire).played.state.ship.damage == burnt > state(in_a_fire).ship.damage
    resolve(in_a_fire, ends=True)
    assert (state(in_a_fire).ship.name, her(in_a_fire).berths) == ("Gull", 77)


def test_a_correction_is_logged_for_the_gm_alone_and_left_out_of_the_story(at_sea):
    told, seen = story(at_sea, 0), PlayersLogbook(at_sea).days(0, 0)[0].events
    edit(at_sea, services.repair)
    assert (story(at_sea, 0), PlayersLogbook(at_sea).days(0, 0)[0].events) == (told, seen)
    entry = Entry(GmLogbook(at_sea).days(0, 0)[0], "Petrel")
    assert entry.corrections == ["Hull: HP changed from 260 to 300."]


def test_a_correction_names_only_the_skills_that_changed(voyage):
    for skills in ({"nature": 1, "cooks_utensils": 2}, {"nature": 1, "cooks_utensils": 5}):
        cook = her(voyage).officers.get(key="cook")
        services.set_bonuses(officer=cook, bonus=4, skills=skills, seamanship=70)
        voyage.refresh_from_db()
    told = Entry(GmLogbook(voyage).days(0, 0)[0], "Petrel").corrections[-1]
    assert told == f"{cook.name}: skills changed from cooks utensils 2 to cooks utensils 5."


def test_an_officer_amended_on_the_bridge_is_a_correction_too(at_sea):
    told = story(at_sea, 0)
    order(at_sea, AmendOfficer(officer=Person("cook", "Tam")))
    assert story(at_sea, 0) == story(at_sea, 0, PlayersLogbook) == told


def test_recovering_a_wreck_can_be_undone(voyage):
    order(voyage, Incident(title="A reef", damage=Dice.parse("999")))
    order(voyage, EndWreck(outcome="lost"))
    edit(voyage, services.recover)
    assert (her(voyage).fate, sheet(her(voyage)).ship.hull.hp) == ("", 1)
    undo(voyage)
    assert (her(voyage).fate, sheet(her(voyage)).ship.hull.hp) == ("wrecked", 0)


def test_only_someone_who_really_left_is_listed_as_gone_ashore(as_gm, at_sea):
    put_cook_ashore(at_sea)
    EDITS["officer"](at_sea)
    undo(at_sea)
    page = as_gm.get(her(at_sea).get_absolute_url())
    assert [officer.key for officer in page.context["people"].ashore] == ["cook"]


def test_archiving_does_not_end_undo(arrived):
    services.archive(ship=her(arrived))
    with pytest.raises(Refusal, match="Bring her back first"):
        undo(arrived)
    services.bring_back(ship=her(arrived))
    undo(arrived)
    assert her(arrived).at_sea


def test_she_can_be_edited_while_her_last_voyage_is_in_the_archive(arrived):
    archive_voyage(voyage=arrived)
    edit(arrived, services.repair)
    assert state(arrived).ship.damage == 0


def test_undoing_a_departure_reopens_the_voyage_before(campaign, arrived):
    before = rows(arrived)
    second = put_to_sea(
        campaign, ship=her(arrived), options=Options(stores=True), loaded={"food": 9}
    )
    with pytest.raises(Refusal, match="sailed again"):
        undo(arrived)
    assert undo(second) == arrived
    assert (rows(arrived), Voyage.objects.count()) == (before, 1)
    undo(arrived)
    assert state(arrived).status == "at_sea"


def test_undoing_a_departure_deletes_no_note_unasked(campaign, arrived):
    second = put_to_sea(campaign, ship=her(arrived))
    write_notes(voyage=second, day=0, texts={"public": ("", "A fair start")})
    with pytest.raises(Refusal, match=r"would delete (1|one) note"):
        undo(second)
    assert undo(second, confirmed=True) == arrived


def edit_as_the_first_release_did(voyage):
    edited = sheet(her(voyage))
    edited.ship.repair_in_full()
    edited.ship.name, edited.hold.purse = "Gull", 70
    services.store_sheet(ship=her(voyage), sheet=edited, at_sea=False, fate="")
    return rows(voyage)


def test_edits_from_before_they_were_steps_come_through(arrived):
    edited = edit_as_the_first_release_did(arrived)
    order(arrived, Incident(title="A brawl", hands=-1))
    assert (her(arrived).name, her(arrived).purse, state(arrived).ship.damage) == ("Gull", 70, 0)
    undo(arrived)
    assert rows(arrived) == edited
    undo(arrived)
    assert her(arrived).name == "Petrel"
    redo(arrived)
    assert rows(arrived) == edited


def test_such_edits_outlast_an_undone_departure(campaign, arrived):
    edited = edit_as_the_first_release_did(arrived)
    undo(put_to_sea(campaign, ship=her(arrived)))
    assert rows(arrived) == edited


def test_a_voyage_that_was_called_off_can_only_be_corrected(at_sea):
    order(at_sea, CallOff())
    with pytest.raises(Refusal, match="is over"):
        order(at_sea, RAMMED)
    edit(at_sea, services.repair)
    assert (state(at_sea).status, state(at_sea).ship.damage) == ("called_off", 0)


def test_redo_brings_back_a_paused_day_and_then_its_incident(in_a_fire):
    mark(in_a_fire, answers={"fire.2.bosun": Answer(17)})
    without = pending(in_a_fire).played
    order(in_a_fire, Incident(title="A cask burst", hands=-1))
    whole = pending(in_a_fire).played
    undo(in_a_fire)
    undo(in_a_fire)
    assert pending(in_a_fire) is None
    redo(in_a_fire)
    assert pending(in_a_fire).played == without
    redo(in_a_fire)
    assert pending(in_a_fire).played == whole


def test_a_new_step_ends_the_redo_of_a_paused_day(in_a_fire):
    undo(in_a_fire)
    order(in_a_fire)
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(in_a_fire)


def set_own_bonus(voyage, bonus):
    cook = her(voyage).officers.get(key="cook")
    edit_bonuses(officer=cook, bonus=bonus, skills={}, seamanship=cook.seamanship)


def day_and_bonus(voyage):
    cook = her(voyage).officers.get(key="cook")
    assert state(voyage).crew.officer("cook").bonus == cook.bonus
    return state(voyage).day, cook.bonus


def test_undo_takes_back_the_day_and_not_a_players_edit(arrived):
    set_own_bonus(arrived, 8)
    set_own_bonus(arrived, 9)
    undo(arrived)
    assert day_and_bonus(arrived) == (0, 9)
    undo(arrived)
    assert (day_and_bonus(arrived), state(arrived).ship.damage) == ((0, 9), 0)
    redo(arrived)
    redo(arrived)
    assert day_and_bonus(arrived) == (1, 9)


def test_a_players_edit_does_not_end_redo(voyage):
    order(voyage)
    undo(voyage)
    set_own_bonus(voyage, 9)
    redo(voyage)
    assert day_and_bonus(voyage) == (1, 9)


def test_a_stale_bonuses_form_keeps_the_gms_correction(client, arrived):
    cook = her(arrived).officers.get(key="cook")
    url = reverse("players-bonuses", args=[services.officer_link(officer=cook).token])
    opened = {"opened": client.get(url).context["form"]["opened"].value()}
    edit(arrived, services.save_officer, officer=Person("cook", cook.name, ["cook"], bonus=1))
    refused = client.post(url, opened | {"bonus": 9, "seamanship": 55})
    assert (refused.status_code, day_and_bonus(arrived)) == (409, (1, 1))
    client.post(url, opened | {"bonus": 4, "seamanship": 55})
    cook.refresh_from_db()
    assert (cook.bonus, cook.seamanship) == (1, 55)
