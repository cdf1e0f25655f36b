import json

from playwright.sync_api import expect

from ships.services import fit_out
from tests.browser.looks import assert_sound
from tests.ships.factories import sail, stored
from tests.ships.files import ROSTER, rigged_foundry


def test_a_ship_is_built_from_a_bare_hull_and_given_to_a_player(gm_page, campaign):
    page = gm_page
    page.goto(f"/campaigns/{campaign.pk}/ships/new/")
    assert_sound(page)
    page.get_by_label("Her name").fill("Petrel")
    page.get_by_text("Bare hull", exact=True).click()
    page.get_by_role("button", name="Fit her out").click()

    page.get_by_role("link", name="Add sails or oars").click()
    expect(page.get_by_label("Rowers needed")).to_be_hidden()
    page.get_by_label("Kind").select_option("oars")
    page.get_by_label("Miles a day").fill("40")
    page.get_by_label("Rowers needed").fill("6")
    assert_sound(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("40 miles a day · needs 6 rowers")).to_be_visible()

    page.get_by_role("link", name="Add someone").click()
    page.get_by_label("Name", exact=True).fill("Isa Marlow")
    page.get_by_label("A player’s character").check()
    page.get_by_role("checkbox", name="Captain").check()
    assert_sound(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Players’ own links").click()
    expect(page.locator(".link-card code")).to_contain_text("/p/")
    assert_sound(page)


def test_a_tab_left_open_through_a_storm_does_not_undo_it(gm_page, campaign):
    page, ship = gm_page, fit_out(campaign=campaign, name="Petrel", preset="galley")
    page.goto(f"/ships/{ship.pk}/edit/")
    page.get_by_label("Purse").fill("1,200")
    sail(ship, hull=140, quality=-2)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("has changed")
    assert_sound(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Hull 28%")).to_be_visible()
    assert (stored(ship).hold.purse, stored(ship).crew.quality) == (1200, -2)
    assert_sound(page)


def test_a_ship_and_her_crew_are_imported(gm_page, campaign):
    page, ship = gm_page, json.dumps(rigged_foundry()).encode()
    page.goto(f"/campaigns/{campaign.pk}/ships/import/")
    assert_sound(page)
    file = {"name": "heron.json", "mimeType": "application/json", "buffer": ship}
    page.get_by_label("A file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    assert_sound(page)
    page.get_by_role("button", name="Import").click()

    page.get_by_role("link", name="Import a roster").click()
    page.get_by_label("Or paste it").fill(ROSTER.replace(",", "\t"))
    page.get_by_role("button", name="Preview").click()
    assert_sound(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="Søren Pike", exact=True)).to_be_visible()
