import io
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils.html import strip_tags

from hazards.engine.characters import tools_in
from hazards.engine.packs import built_in
from ships.duties import standard_duties
from ships.readers import BadFile, read_file
from ships.readers.reading import FILE_BYTES
from ships.services.officers import give_to_player
from tests.ships.characters import (
    BONUSES,
    as_json,
    beyond,
    beyond_pdf,
    entry,
    fillable,
    foundry,
    pdf,
)
from tests.ships.factories import fields, stored

# Each with its usual ability.
USUAL = {
    **dict.fromkeys(("animal_handling", "athletics", "insight", "medicine", "perception"), 0),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion", "survival"), 2),
    **dict.fromkeys(("acrobatics", "sleight_of_hand", "stealth"), 3),
    **dict.fromkeys(("deception", "intimidation", "performance"), 5),
    "persuasion": 10,
}


def read(data, duties=None):
    (person,) = read_file("sheet", data, duties).people
    return person


def ours(skills):
    return {skill: skills.get(skill) for skill in BONUSES}


@pytest.mark.parametrize(
    "data",
    [as_json(foundry()), as_json(beyond()), as_json(beyond()["data"]), fillable(), beyond_pdf()],
    ids=["foundry", "beyond", "beyond unwrapped", "fillable", "beyond pdf"],
)
def test_every_kind_of_sheet_gives_the_same_bonuses(data):
    person = read(data)
    assert (person.name, person.is_player, ours(person.skills)) == ("Isolde", True, BONUSES)
    assert person.character.not_counted == []


@pytest.mark.parametrize(
    ("score", "modifier", "nature"),
    [
        ("16", "+3", 4),
        ("3", "16", 4),
        ("16 (+3)", "", 4),
        ("", "3", 4),
        ("", "16", 4),
        ("− 1", "", 0),
        ("3", "-4", -3),
        ("0", "10", 1),
    ],
)
def test_a_score_may_stand_in_either_box(score, modifier, nature):
    assert read(fillable(WIS=score, **{"WISmod ": modifier})).skills["nature"] == nature


@pytest.mark.parametrize(
    ("text", "tools"),
    [
        ("Carpenters' Tools; brewer supplies", ["carpenter", "brewer"]),
        ("Water Vehicles", ["water"]),
        ("waterborne vehicles", ["water"]),
        ("Vehicles (land), water genasi", []),
        ("Vehicles: Land and Sea", ["water"]),
    ],
)
def test_tools_are_found_in_free_text(text, tools):
    assert tools_in(text) == tools


def test_a_printed_total_is_not_taken_on_trust():
    person = read(fillable(Intimidation="+7"))
    assert person.skills["intimidation"] == 5
    assert person.character.not_counted == ["+2 in the sheet’s total for Intimidation"]


def test_foundrys_fixed_bonuses_count_and_its_formulas_and_effects_are_named():
    actor = foundry(bonuses={"abilities": {"check": "+1", "skill": "1d4"}})
    band = {"name": "Headband", "changes": [{"key": "system.abilities.int.value"}]}
    actor["effects"] = [band, band | {"name": "Spent", "disabled": True}]
    person = read(as_json(actor))
    assert ours(person.skills) == {skill: bonus + 1 for skill, bonus in BONUSES.items()}
    assert person.character.not_counted == ["the bonus “1d4” to skill checks", "“Headband”"]


@pytest.mark.parametrize(("attuned", "medicine"), [(True, 6), (False, 2)])
def test_beyonds_gear_counts_only_while_it_is_worn(attuned, medicine):
    granted = [entry("set", "intelligence-score", 19), entry("bonus", "ability-checks", 1)]
    definition = {"canAttune": True, "grantedModifiers": granted}
    item = {"equipped": True, "isAttuned": attuned, "definition": definition}
    assert read(as_json(beyond(inventory=[item]))).skills["medicine"] == medicine


def test_a_background_that_raises_scores_replaces_the_species_doing_so():
    background = {"definition": {"grantedFeats": [{"name": "Ability Scores"}]}}
    assert read(as_json(beyond(background=background))).skills["intimidation"] == 4


def test_the_ability_is_the_one_that_the_house_rules_ask():
    pack = built_in("standard")
    pack = replace(pack, repair=replace(pack.repair, skill="rigging", ability="Dexterity"))
    skills = {"rigging": "Rigging", "perception": "Perception", "gunnery": "Gunnery"}
    skills |= {"water_vehicles": "Sailing"}
    duties = replace(standard_duties(), skills=skills, packs=[replace(pack, skills=skills)])
    expected = {"rigging": 3, "perception": 0, "water_vehicles": 4}
    assert read(as_json(foundry()), duties).skills == USUAL | expected


REFUSED = {
    "is a scan, or was printed or flattened": pdf({}),
    "neither D&D Beyond's sheet nor": pdf({"Name": "Harvey", "SAN": "60"}),
    "boxes are empty": pdf(dict.fromkeys(("STR", "ProfBonus", "Intimidation"), "")),
    "damaged, cut short": fillable()[:300],
    "no Wisdom score": fillable(WIS="", **{"WISmod ": ""}),
    "without its pictures": fillable() + bytes(FILE_BYTES),
    "“pf2e” system": as_json(foundry() | {"_stats": {"systemId": "pf2e"}}),
    "not dnd5e's": as_json({"name": "Kyra", "type": "character", "system": {}}),
    "needs a class": as_json(foundry(levels=())),
    "another game's figures": as_json({"success": True, "build": {"name": "Kyra"}}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        read(REFUSED[cause])


def send(client, ship, *sheets):
    url = reverse("ship-import", args=[ship.campaign_id])
    files = [SimpleUploadedFile(f"sheet{n}", data) for n, data in enumerate(sheets, 1)]
    return url, client.post(url, {"file": files})


def test_a_party_is_previewed_and_signed_on_at_once(as_gm, ship):
    url, preview = send(as_gm, ship, fillable(), pdf({}), as_json(foundry("Bram")))
    text = " ".join(strip_tags(preview.text).replace("&nbsp;", " ").split())
    assert "Nature +0 Wisdom -1, Jack of All Trades +1" in text.replace("−", "-")
    assert "For a called roll: Acrobatics +3, Animal Handling +0," in text
    assert "“sheet2” cannot be imported" in text
    as_gm.post(url, fields(preview) | {"post_2": "Bosun"})
    crew = stored(ship).crew
    assert (crew.holder("bosun").name, ours(crew.holder("bosun").skills)) == ("Bram", BONUSES)
    assert [each.name for each in crew.officers if each.is_player] == ["Isolde", "Bram"]


def test_a_newer_sheet_updates_the_same_person_who_keeps_their_post(as_gm, ship):
    url, preview = send(as_gm, ship, as_json(foundry()))
    as_gm.post(url, fields(preview) | {"post_1": "Captain"})
    before = stored(ship).crew
    url, preview = send(as_gm, ship, as_json(foundry(levels=(9,))))
    as_gm.post(url, fields(preview))
    crew = stored(ship).crew
    assert [each.id for each in crew.officers] == [each.id for each in before.officers]
    assert crew.holder("captain").skills["persuasion"] == 12


def test_two_sheets_for_one_person_are_refused(as_gm, ship):
    _, response = send(as_gm, ship, fillable(), beyond_pdf())
    assert "both for Isolde" in response.context["form"].errors["file"][0]


@pytest.fixture
def own_page(ship):
    officer = ship.officers.first()
    give_to_player(officer=officer)
    return reverse("players-bonuses", args=[officer.link.token])


def test_a_player_sends_their_own_sheet_and_then_saves(as_stranger, ship, own_page):
    before = stored(ship).crew.officers[0]
    # Larger than a stranger may send to any other address.
    sheet = SimpleUploadedFile("me.json", as_json(foundry() | {"img": "x" * 2_000_000}))
    preview = as_stranger.post(own_page, fields(as_stranger.get(own_page)) | {"sheet": sheet})
    assert "expertise" in preview.text
    assert stored(ship).crew.officers[0] == before
    as_stranger.post(own_page, fields(preview))
    after = stored(ship).crew.officers[0]
    assert (after.name, after.posts, ours(after.skills)) == (before.name, before.posts, BONUSES)
    assert (after.bonus_for("perception"), after.bonus_for("sleight_of_hand")) == (0, 3)


def test_a_players_bad_sheet_is_refused_beside_its_box(as_stranger, own_page):
    sent = fields(as_stranger.get(own_page)) | {"sheet": SimpleUploadedFile("me.pdf", pdf({}))}
    assert "is a scan" in as_stranger.post(own_page, sent).context["form"].errors["sheet"][0]


def test_the_tables_link_cannot_send_a_large_file(as_stranger, link):
    sheet = SimpleUploadedFile("me.pdf", bytes(2_000_000))
    url = reverse("players-bonuses", args=[link.token])
    assert as_stranger.post(url, {"sheet": sheet}).status_code == 413


def test_a_dry_run_prints_them_under_people(tmp_path):
    (file := tmp_path / "isolde.pdf").write_bytes(fillable())
    call_command("import", "--dry-run", str(file), stdout=(out := io.StringIO()))
    (person,) = json.loads(out.getvalue())["people"]
    assert (person["name"], ours(person["skills"])) == ("Isolde", BONUSES)
