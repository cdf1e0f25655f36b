"""Keeping packs: copying, renaming, files, and who may."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.services import create_campaign
from common.refusals import Stale
from hazards import queries, services
from hazards.engine.faults import FaultyFile
from hazards.engine.packs import built_in, read_pack, write_pack
from hazards.engine.packs.schema import Encounter
from hazards.engine.packs.validation import GRADES
from hazards.models import HouseRules
from tests.hazards.test_packs import WHIRLPOOL


def file(content):
    return {"file": SimpleUploadedFile("rules.toml", content)}


@pytest.fixture
def shelf(campaign):
    return f"/campaigns/{campaign.pk}/rules/"


def test_copies_get_names_of_their_own(as_gm, campaign, shelf, rules):
    for base in ("standard", rules.choice, "none"):
        as_gm.post(f"{shelf}copy/", {"base": base})
    assert [label for _, label in queries.rule_choices(campaign)] == [
        "Standard",
        "Open muster",
        "No hazards",
        "No hazards, our way",
        "Standard, our way",
        "Standard, our way 2",
        "Standard, our way 3",
    ]


def test_a_campaign_can_choose_only_its_own_packs(as_gm, gm, campaign, rules):
    assert queries.chosen_pack(campaign, rules.choice) == rules.pack
    other = create_campaign(gm=gm, name="Another")
    for choice in (rules.choice, "house-" + "9" * 30, "../standard"):
        with pytest.raises(HouseRules.DoesNotExist):
            queries.chosen_pack(other, choice)
    assert as_gm.get(f"/campaigns/{other.pk}/rules/{rules.pk}/").status_code == 404
    assert (
        as_gm.post(f"/campaigns/{other.pk}/rules/copy/", {"base": rules.choice}).status_code == 422
    )


def test_a_download_uploads_as_the_same_rules(as_gm, campaign, shelf):
    as_gm.post(shelf, file(WHIRLPOOL.read_bytes()))
    first = campaign.house_rules.get()
    download = as_gm.get(f"{shelf}{first.choice}.toml")
    assert download["Content-Disposition"] == 'attachment; filename="the-maelstrom-sea.toml"'
    first.delete()
    as_gm.post(shelf, file(download.content))
    assert campaign.house_rules.get().toml == first.toml
    assert first.pack.occurs.source == "house"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (WHIRLPOOL.read_bytes().replace(b'"4"', b'"3-4"'), "kinds, row 2, roll: 3-4 overlaps"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not"),
        (b"#" * 600_000, "at most 500 kB"),
    ],
    ids=["overlap", "picture", "large"],
)
def test_a_bad_file_changes_nothing(as_gm, campaign, shelf, rules, content, message):
    for url in (shelf, f"{shelf}{rules.pk}/replace/"):
        response = as_gm.post(url, file(content) | {"revision": 1})
        assert response.status_code == 422
        assert message in response.text
    assert campaign.house_rules.get().revision == 1


def test_replace_rename_and_delete(as_gm, campaign, rules):
    url = rules.get_absolute_url()
    as_gm.post(f"{url}replace/", file(WHIRLPOOL.read_bytes()) | {"revision": 1})
    assert as_gm.post(f"{url}rename/", {"name": " ", "revision": 2}).status_code == 422
    page = as_gm.post(f"{url}rename/", {"name": "<i>Ours</i>", "revision": 2}, follow=True)
    assert "<i>Ours" not in page.text
    rules.refresh_from_db()
    assert rules.name == rules.pack.name == "<i>Ours</i>"
    assert "whirlpool" in rules.pack.hazards
    as_gm.post(f"{url}delete/", {"revision": 3})
    assert not campaign.house_rules.exists()


@pytest.mark.parametrize("action", ["rename", "replace", "delete", "hazards/fog/remove"])
def test_a_stale_page_changes_nothing(as_gm, campaign, rules, action):
    services.rename(rules=rules, name="Newer", revision=1)
    sent = file(WHIRLPOOL.read_bytes()) | {"name": "Older", "revision": 1}
    assert as_gm.post(f"{rules.get_absolute_url()}{action}/", sent).status_code == 409
    assert campaign.house_rules.get().revision == 2


def test_of_two_writes_from_one_revision_only_the_first_counts(rules):
    services.rename(rules=rules, name="First", revision=1)
    with pytest.raises(Stale):
        services.rename(rules=rules, name="Second", revision=1)


def test_a_pack_too_large_to_read_back_is_not_stored(campaign):
    pack = built_in("standard")
    rows = [Encounter(name="Noise", text="\1" * 600)] * 200
    with pytest.raises(FaultyFile, match="at most 500 kB"):
        services.add_house_rules(
            campaign=campaign, pack=replace(pack, encounters=replace(pack.encounters, rows=rows))
        )


def test_a_campaign_keeps_at_most_fifty(as_gm, campaign, shelf):
    HouseRules.objects.bulk_create(HouseRules(campaign=campaign, name=it) for it in range(50))
    response = as_gm.post(f"{shelf}copy/", {"base": "standard"})
    assert (response.status_code, campaign.house_rules.count()) == (422, 50)


def test_only_a_gm_of_the_campaign_gets_in(as_co_gm, as_other_gm, as_stranger, shelf, rules):
    pages = ["", "standard/", "standard.toml", f"{rules.choice}/", f"{rules.choice}.toml"]
    pages += [f"{rules.pk}/{it}" for it in ("", "wind/", "new-hazard/", "hazards/fog/")]
    actions = [f"{rules.pk}/{it}/" for it in ("rename", "replace", "delete", "hazards/fog/remove")]
    assert {as_co_gm.get(shelf + page).status_code for page in pages} == {200}
    for client in (as_other_gm, as_stranger):
        assert {client.get(shelf + page).status_code for page in pages} == {404}
        posts = [client.post(shelf + it, {"revision": 1}) for it in [*pages, "copy/", *actions]]
        assert {response.status_code for response in posts} == {404}


@pytest.mark.slow
def test_a_file_within_the_limit_is_kept_and_its_download_can_be_read(campaign):
    text = "“Thick”\\n\\u007F " + "fog " * 8
    rows = ",".join(f'{{roll="{n}",dc=10,text="{text}"}}' for n in range(1, 201))
    results = ",".join(f"{grade}={{}}" for grade in GRADES)
    hazard = f'name="Fog",days=1,duties=[],results={{{results}}},severity={{die=200,rows=[{rows}]}}'
    file = 'extends="standard"\n' + "".join(f"hazards.fog{n}={{{hazard}}}\n" for n in range(25))
    assert 390_000 < len(file.encode()) < 430_000
    pack = services.add_house_rules(campaign=campaign, pack=read_pack(file)).pack
    assert pack.hazards == read_pack(file).hazards
    assert read_pack(write_pack(pack).encode()) == pack
