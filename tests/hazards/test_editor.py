"""Changing a pack through its pages."""

from dataclasses import replace

import pytest

from hazards.editor import PAGES
from hazards.engine.dice import Dice
from hazards.engine.packs import built_in, pack_data
from hazards.services import add_house_rules
from tests.hazards.pages import filled_in
from tests.hazards.table import Table

STANDARD = built_in("standard")


@pytest.fixture
def edit(as_gm, rules):
    """Opens a page, types the changes over what it shows, and saves. None unticks a box."""

    def save(page, changes=None, *, add=None):
        url = f"{rules.get_absolute_url()}{page}/"
        form = filled_in(as_gm.get(url))
        if add:
            form = filled_in(as_gm.post(url, form | {"add": add}))
        form |= changes or {}
        response = as_gm.post(url, {name: it for name, it in form.items() if it is not None})
        rules.refresh_from_db()
        return response

    return save


def faults(response):
    """Each message by the field, row or card that it stands beside."""
    assert response.status_code == 422
    page = response.context["page"]
    found = {"": page.faults} | {card.title: card.faults for card in page.cards}
    for block in page.blocks:
        for form in getattr(block, "formset", None) or [getattr(block, "form", None)]:
            for name, errors in form.errors.items() if form else ():
                found[f"{form.prefix}-{name}".removesuffix("-__all__")] = errors
    return {place: " ".join(errors) for place, errors in found.items() if errors}


@pytest.mark.parametrize("page", [*PAGES, *(f"hazards/{kind}" for kind in STANDARD.hazards)])
def test_saving_a_page_as_it_stands_changes_nothing(as_gm, campaign, page):
    rules = add_house_rules(campaign=campaign, pack=built_in("open-muster"))
    url = f"{rules.get_absolute_url()}{page}/"
    assert as_gm.post(url, filled_in(as_gm.get(url))).status_code == 302
    saved = campaign.house_rules.get()
    assert (saved.toml, saved.revision) == (rules.toml, 2)


def test_a_changed_table_is_the_houses_until_it_is_changed_back(edit, rules):
    edit("frequency", {"occurs-days": "2", "occurs-die": " 6 "})
    occurs = rules.pack.occurs
    assert (occurs.die, occurs.at_least, occurs.source) == (6, 5, "house")
    assert rules.pack.kinds.source == "published"
    edit("frequency", {"occurs-days": "1", "occurs-die": "20"})
    assert rules.pack.occurs == STANDARD.occurs


@pytest.mark.parametrize(
    ("page", "changes", "place", "message"),
    [
        ("frequency", {"row-1-roll": "5-6"}, "row-1-roll", "no row covers 4"),
        ("frequency", {"row-1-roll": "3-6"}, "row-1-roll", "overlaps the row for 1-3"),
        ("frequency", {"row-0-DELETE": "on"}, "row-1-roll", "no row covers 1-3"),
        ("frequency", {"row-2-hazard": "kraken"}, "row-2-hazard", "no longer in these rules"),
        ("frequency", {"occurs-days": "21"}, "occurs-days", "at most 20"),
        ("frequency", {"kinds-die": "5000"}, "kinds-die", "at most 1,000"),
        ("hazards/fog", {"about-name": " "}, "about-name", "Enter a name"),
        ("hazards/fog", {"about-name": "Storm"}, "about-name", "already have a hazard called"),
        ("new-hazard", {"about-name": "FIRE"}, "about-name", "already have a hazard called"),
        ("hazards/fog", {"row-3-dc": "101"}, "row-3-dc", "at most 100"),
        ("hazards/fog", {"check-1-post": "captain"}, "check-1-post", "listed twice"),
        ("hazards/fog", {"failure-damage": "1d20 please"}, "failure-damage", "is not dice"),
        ("hazards/fog", {"failure-damage": "4", "failure-spread": "1"}, "failure-spread", "hull"),
        ("hazards/fog", {"about-days": ""}, "What comes of it", "This is a loop"),
        ("hazards/fog", {"muster-most": "1"}, "muster-most", "volunteer by default"),
        ("posts", {"post-0-DELETE": "on"}, "post-0", "A ship needs this post"),
        ("posts", {"skill-5-DELETE": "on"}, "skill-5", "still rolled for: storm, fog"),
        (
            "posts",
            {"post-4-DELETE": "on", "post-5-DELETE": "on", "post-5-heir": "surgeon"},
            "post-5-heir",
            "being removed",
        ),
        ("crew", {"morale-up_to_quality": "-11"}, "morale-up_to_quality", "at least -10"),
        ("wind", {"band-2-strength": "8-12"}, "band-2-strength", "no row covers 7"),
        ("wind", {"wind-fumble_dice": "2d100"}, "wind-fumble_dice", "more than 100 dice"),
        ("climates", {"climate-1-share_0": "2"}, "climate-1", "add up to 101"),
        ("long-voyage", {"port-hp_a_day": "0"}, "port-hp_a_day", "at least 1"),
        ("encounters", {"encounter-7-name": ""}, "encounter-7-name", "Enter a name"),
    ],
)
def test_a_fault_stands_where_it_was_typed_and_the_edit_is_kept(
    edit, rules, page, changes, place, message
):
    response = edit(page, changes)
    found = faults(response)
    assert list(found) == [place]
    assert message in found[place]
    assert message in response.text
    kept = filled_in(response)
    typed = {name: it for name, it in changes.items() if it not in ("on", "kraken")}
    assert {name: kept[name] for name in typed} == typed
    assert rules.revision == 1


def test_a_fault_on_another_page_names_its_hazard(edit):
    edit("hazards/fog", {"check-0-DELETE": "on"})
    response = edit("posts", {"post-3-DELETE": "on", "crew-rolls": "never"})
    assert faults(response) == {"": "Fog: nobody rolls: list a post, or let the crew roll."}


def test_a_stale_edit_is_kept_and_can_then_be_saved(as_gm, edit, rules):
    url = f"{rules.get_absolute_url()}crew/"
    old_tab = filled_in(as_gm.get(url)) | {"morale-dc": "12"}
    edit("frequency", {"occurs-die": "6"})
    refused = as_gm.post(url, old_tab)
    rules.refresh_from_db()
    assert (refused.status_code, rules.pack.morale.dc) == (409, 15)
    assert as_gm.post(url, filled_in(refused)).status_code == 302
    rules.refresh_from_db()
    assert (rules.pack.morale.dc, rules.pack.occurs.die) == (12, 6)


def test_adding_a_row_saves_nothing_and_does_not_freshen_a_stale_form(as_gm, edit, rules):
    url = f"{rules.get_absolute_url()}posts/"
    old_tab = filled_in(as_gm.get(url)) | {"post-1-name": "Number one"}
    edit("crew")
    longer = filled_in(as_gm.post(url, old_tab | {"add": "post"}))
    assert (longer["post-1-name"], longer["post-6-name"]) == ("Number one", "")
    assert as_gm.post(url, longer).status_code == 409


@pytest.mark.parametrize(
    ("name", "id"),
    [("Ship’s wizard", "ships_wizard"), ("Cook", "cook_2"), ("Crew", "crew_2"), ("Юнга", "post")],
)
def test_a_new_post_gets_an_id_from_its_name(edit, rules, name, id):
    edit("posts", {"post-6-name": name}, add="post")
    assert (rules.pack.posts[id].name, rules.pack.posts[id].stand_in) == (name, True)


def test_a_renamed_post_keeps_its_id_and_a_blank_row_is_ignored(edit, rules):
    edit("posts", {"post-2-name": "Carpenter"}, add="post")
    assert list(rules.pack.posts) == list(STANDARD.posts)
    assert rules.pack.posts["bosun"].name == "Carpenter"


def test_the_duties_of_a_removed_post_go_to_its_heir_or_else_to_the_captain(edit, rules):
    edit("posts", {"post-1-DELETE": "on", "post-1-heir": "cook", "post-2-DELETE": "on"})
    pack = rules.pack
    assert [it.post for it in pack.hazards["fire"].duties] == ["captain", "cook", "surgeon"]
    assert [it.post for it in pack.hazards["conflict"].duties] == ["captain", "cook", "cook"]
    assert (pack.morale.post, pack.repair.post, pack.heave_to.advantage) == (
        "cook",
        "captain",
        "captain",
    )


def test_an_heir_who_already_rolls_makes_both_checks(edit, rules):
    edit("posts", {"post-4-DELETE": "on", "post-4-heir": "first_mate"})
    edit("hazards/fire")
    table = Table(rules.pack).face("fire", 15)
    assert {it.key: it.skill for it in table.rolls if it.post == "first_mate"}.items() >= {
        ("fire.1.first_mate", "Charisma (Intimidation)"),
        ("fire.1.surgeon", "Intelligence (Medicine)"),
    }


def test_a_skill_that_nothing_rolls_can_be_removed(edit, rules):
    edit("long-voyage", {"navigation-skill": "nature"})
    edit("posts", {"skill-6-DELETE": "on"})
    assert "survival" not in rules.pack.skills


def test_a_hazard_is_added_with_only_a_name_and_removed_without_a_trace(as_gm, edit, rules):
    edit("new-hazard", {"about-name": "Fire!", "order-place": "1"})
    assert list(rules.pack.hazards)[:2] == ["fire_2", "fire"]
    assert pack_data(rules.pack)["kinds"]["rows"][-1] == {"roll": "21-23", "hazard": "fire_2"}
    as_gm.post(f"{rules.get_absolute_url()}hazards/fire_2/remove/", {"revision": 2})
    rules.refresh_from_db()
    assert rules.pack == replace(STANDARD, name=rules.name)


def test_the_last_hazard_on_the_die_must_stay(as_gm, rules):
    statuses = [
        as_gm.post(f"{rules.get_absolute_url()}hazards/{kind}/remove/", {"revision": n}).status_code
        for n, kind in enumerate(STANDARD.hazards, start=1)
    ]
    rules.refresh_from_db()
    assert (statuses, rules.pack.kinds.die) == ([302] * 4 + [422], 3)


def test_every_effect_can_be_set(edit, rules):
    typed = {
        "then": "repeat",
        "quality": "−3",
        "reason": "fright",
        "boost": "d%",
        "damage": "2D6 + 1",
    }
    typed |= {"type": "cold", "to": "hull", "spread": "2", "lose_hands": "5%", "spoil": "50"}
    typed |= {"slow": "on", "astray": "on", "mutiny": "on"}
    edit("hazards/fog", {f"success-{name}": value for name, value in typed.items()})
    assert pack_data(rules.pack)["hazards"]["fog"]["results"]["success"]["effects"] == [
        {"effect": "damage", "dice": "2d6+1", "type": "cold", "to": "hull", "spread": "2"},
        {"effect": "quality", "amount": -3, "reason": "fright"},
        {"effect": "boost", "dice": "1d100"},
        {"effect": "lose_hands", "percent": 5},
        {"effect": "spoil", "percent": 50},
        *({"effect": name} for name in ("slow", "astray", "mutiny", "repeat")),
    ]


def test_causes_and_volunteers_come_and_go(edit, rules):
    typed = {"causes-die": "2", "cause-0-roll": "1–2", "cause-0-text": "a sea witch"}
    edit("hazards/fog", typed | {"muster-most": "3"}, add="cause")
    fog = rules.pack.hazards["fog"]
    assert (fog.causes.row(2).text, fog.muster.most) == ("a sea witch", 3)
    edit("hazards/fog", {"cause-0-DELETE": "on", "muster-most": ""})
    assert rules.pack.hazards["fog"] == STANDARD.hazards["fog"]


def test_the_climates_follow_the_wind_bands(edit, rules):
    band = {
        "name": "Cat’s paw",
        "strength": "2",
        "before": "2",
        "half": "1",
        "head": "0",
        "damage": "d2",
    }
    changes = {"band-0-strength": "0-1", "band-7-strength": "37-50", "band-8-DELETE": "on"}
    edit("wind", changes | {f"band-9-{name}": it for name, it in band.items()}, add="band")
    assert rules.pack.wind.bands[1].damage == Dice(1, 2)
    assert rules.pack.climates["storm-season"].shares == [0, 0, 1, 4, 12, 18, 35, 20, 10]


def test_a_band_that_is_removed_twice_from_one_page_takes_no_other_share(as_gm, edit, rules):
    url = f"{rules.get_absolute_url()}wind/"
    removal = {"band-0-strength": "0-6", "band-1-DELETE": "on"}
    old_page = filled_in(as_gm.get(url)) | removal
    edit("wind", removal)
    assert as_gm.post(url, filled_in(as_gm.post(url, old_page))).status_code == 302
    rules.refresh_from_db()
    assert (rules.revision, rules.pack.climates["doldrums"].shares[:4]) == (3, [35, 33, 26, 5])


def test_a_climate_is_added_and_another_removed(edit, rules):
    typed = {"climate-5-name": "The Glass Sea", "climate-5-hold": "9", "climate-5-share_0": "100%"}
    edit("climates", typed | {"climate-0-DELETE": "on"}, add="climate")
    assert list(rules.pack.climates) == [*list(STANDARD.climates)[1:], "the_glass_sea"]
    assert rules.pack.climates["the_glass_sea"].shares == [100] + [0] * 8


def test_an_encounter_is_added_and_another_removed(edit, rules):
    typed = {"encounter-60-name": "<b>Ice</b>", "encounter-60-text": "Cold.\r\nVery."}
    edit("encounters", typed | {"encounter-0-DELETE": "on"}, add="encounter")
    *kept, new = rules.pack.encounters.rows
    assert kept == STANDARD.encounters.rows[1:]
    assert (new.name, new.text) == ("<b>Ice</b>", "Cold.\nVery.")


@pytest.mark.parametrize(
    ("page", "noun", "rows"), [("climates", "climate", 5), ("wind", "band", 9)]
)
def test_a_table_cannot_be_emptied(edit, page, noun, rows):
    found = faults(edit(page, {f"{noun}-{number}-DELETE": "on" for number in range(rows)}))
    assert list(found.values()) == ["This cannot be empty."]


@pytest.mark.parametrize("page", [*PAGES, "hazards/fog", "new-hazard"])
def test_a_form_with_nothing_in_it_is_refused(as_gm, rules, page):
    response = as_gm.post(f"{rules.get_absolute_url()}{page}/", {"revision": 1})
    assert response.status_code == 422


def test_damage_is_typed_as_a_stat_block_has_it(edit, rules):
    edit("hazards/storm", {"failure-damage": "16 (3d10) piercing"})
    damage = rules.pack.hazards["storm"].results.failure.effects[0]
    assert (damage.dice, damage.type) == (Dice(3, 10), "piercing")


def test_goods_are_added_and_none_can_be_listed_twice(edit, rules):
    row = f"goods-{len(STANDARD.cargo.goods)}"
    twice = edit("cargo", {f"{row}-name": "RUM", f"{row}-price": "5"}, add="goods")
    assert faults(twice) == {f"{row}-name": "These goods are listed twice."}
    edit("cargo", {f"{row}-name": "Amber", f"{row}-price": "1,250"}, add="goods")
    amber = rules.pack.cargo.goods[-1]
    assert (amber.name, amber.price, rules.pack.cargo.source) == ("Amber", 1250, "house")
