"""House rules, made in the browser with no code and then played by the engine."""

import re

import pytest
from playwright.sync_api import expect

from hazards.editor import PAGES
from hazards.engine.packs import built_in, read_pack
from hazards.services import add_house_rules
from tests.browser.looks import assert_sound
from tests.hazards.table import Table


def save(page):
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")


def row(page, name):
    return page.get_by_role("group", name=name, exact=True)


def hazards_on_one_day_in_six(page):
    page.get_by_role("link", name="How often hazards come").click()
    page.get_by_label("Out of every").fill("6")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 day in 6")).to_be_visible()


def a_party_of_four_with_no_crew_roll(page):
    page.get_by_role("link", name="Posts and skills").click()
    row(page, "Post 5").get_by_label("Remove").check()
    row(page, "Post 6").get_by_label("Remove").check()
    row(page, "Post 6").get_by_label("Its checks go to").select_option(label="Bosun")
    page.get_by_label("Only the officers roll").check()
    page.get_by_role("button", name="Add a skill").click()
    expect(row(page, "Skill 11").get_by_label("Skill")).to_be_focused()
    page.keyboard.type("Athletics")
    save(page)


def a_whirlpool(page):
    page.get_by_role("link", name="Add a hazard").click()
    page.get_by_label("Name", exact=True).fill("Whirlpool")
    page.get_by_label("How the log begins").fill("The sea opened under her")
    page.get_by_role("button", name="Add a check").click()
    row(page, "Check 2").get_by_label("Post").select_option(label="Bosun")
    row(page, "Check 2").get_by_label("Ability").select_option("Strength")
    row(page, "Check 2").get_by_label("Skill").select_option(label="Athletics")
    row(page, "Total success").get_by_label("Days of boost").fill("d4")
    lost = row(page, "Total failure")
    lost.get_by_label("Damage", exact=True).fill("8d10 please")
    lost.get_by_label("It strikes").select_option(label="The hull")
    lost.get_by_label("Quality changes by").fill("−2")
    lost.get_by_label("She goes astray").check()
    page.get_by_role("button", name="Save").click()
    expect(lost).to_contain_text("“8d10 please” is not dice")
    expect(lost.get_by_label("Damage", exact=True)).to_be_focused()
    lost.get_by_label("Damage", exact=True).fill("8D10 + 4")
    save(page)


def test_three_house_rules_need_no_code(gm_page, campaign):
    page = gm_page
    page.goto(f"/campaigns/{campaign.pk}/rules/")
    page.get_by_role("button", name="Copy and change Standard").click()
    hazards_on_one_day_in_six(page)
    a_party_of_four_with_no_crew_roll(page)
    a_whirlpool(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    pack = read_pack(download.value.path().read_bytes())
    assert pack == campaign.house_rules.get().pack

    table = Table(pack)
    table.day({"hazard.occurs": 5})
    assert [(roll.key, roll.sides) for roll in table.rolls] == [("hazard.occurs", 6)]

    table.day({"hazard.occurs": 6, "hazard.kind": 1} | table.passing("conflict"))
    assert [roll.post for roll in table.rolls if roll.hazard] == ["captain", "first_mate", "bosun"]

    dice = {"hazard.occurs": 6, "hazard.kind": 23, "whirlpool.severity": 20, "course.astray": 5}
    dice |= {"whirlpool.1.captain": 1, "whirlpool.1.bosun": 1, "whirlpool.1.damage": 40}
    table = Table(pack, repair=False, morale=False)
    table.day(dice)
    assert [roll.skill for roll in table.rolls if roll.hazard][1:] == ["Strength (Athletics)"]
    assert (table.hp["hull"], table.hp["sails"], table.quality) == (256, 100, 2)
    assert table.remaining == 1320
    assert table.event("hazard")["text"] == "The sea opened under her"


def test_a_gap_is_shown_in_its_row_and_the_edit_is_kept(gm_page, campaign):
    rules = add_house_rules(campaign=campaign, pack=built_in("standard"))
    gm_page.goto(f"{rules.get_absolute_url()}frequency/")
    row(gm_page, "Row 3").get_by_label("Roll").fill("8 to 9")
    gm_page.get_by_role("button", name="Save").click()
    expect(row(gm_page, "Row 3")).to_contain_text("no row covers 7")
    roll = row(gm_page, "Row 3").get_by_label("Roll")
    expect(roll).to_have_value("8 to 9")
    expect(roll).to_have_accessible_description(re.compile("There is a gap"))
    assert_sound(gm_page)


@pytest.mark.parametrize("pages", [["..", "", "../open-muster"], [*PAGES, "hazards/conflict"]])
def test_every_page_is_sound(gm_page, campaign, pages):
    rules = add_house_rules(campaign=campaign, pack=built_in("open-muster"))
    for page in pages:
        assert gm_page.goto(f"{rules.get_absolute_url()}{page}/".replace("//", "/")).ok
        assert_sound(gm_page)


@pytest.fixture
def house_rules(campaign):
    return add_house_rules(campaign=campaign, pack=built_in("standard"))


@pytest.mark.slow
@pytest.mark.parametrize(("part", "line"), [("posts", "Post 5"), ("encounters", "Encounter 5")])
def test_back_and_save_again_removes_no_second_row(gm_page, house_rules, part, line):
    gm_page.goto(f"{house_rules.get_absolute_url()}{part}/")
    row(gm_page, line).get_by_label("Remove").check()
    save(gm_page)
    house_rules.refresh_from_db()
    once = house_rules.toml
    # A route turns the browser's cache off, so that Back asks for the page again.
    gm_page.route("**/*", lambda route: route.continue_())
    gm_page.go_back()
    save(gm_page)
    house_rules.refresh_from_db()
    assert (house_rules.revision, house_rules.toml) == (3, once)


@pytest.mark.slow
def test_encounters_are_pasted_previewed_and_not_left_unsaved(gm_page, house_rules):
    gm_page.goto(f"{house_rules.get_absolute_url()}encounters/")
    gm_page.get_by_text("Paste a table").click()
    gm_page.get_by_label("Rows from a book").fill(
        "d100 Encounter\n01–95 A derelict. Her boats\nare gone.\n96–00 Whales"
    )
    gm_page.get_by_role("button", name="Preview").click()
    expect(row(gm_page, "Preview")).to_contain_text("Her boats are gone.")
    assert_sound(gm_page)
    gm_page.get_by_role("button", name="Replace the table").click()
    expect(row(gm_page, "Encounter 2").get_by_label("Roll")).to_have_value("96-100")
    with gm_page.expect_event("dialog") as asked:
        gm_page.once("dialog", lambda dialog: dialog.dismiss())
        gm_page.get_by_role("link", name="Cancel").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    save(gm_page)
    house_rules.refresh_from_db()
    assert len(house_rules.pack.encounters.by_face) == 100
