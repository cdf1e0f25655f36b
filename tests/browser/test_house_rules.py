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
    expect(row(page, "Skill 10").get_by_label("Skill")).to_be_focused()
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
