import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from hazards.engine.crew import Person
from hazards.engine.ship import Hold, ShipPart
from ships import services
from ships.forms.officers import BonusesForm
from ships.models import Ship
from ships.urls import one_ship
from tests.ships.factories import fields, sail, stored

GREAT_GUNS = """
extends = "standard"
name = "Great guns"
[skills]
gunnery = "Gunnery"
[posts]
gunner = { name = "Master gunner" }
"""


def submit(client, url, **typed):
    return client.post(url, fields(client.get(url)) | typed)


def press(client, name, ship, *ids):
    revision = Ship.objects.get(pk=ship.pk).revision
    return client.post(reverse(name, args=[ship.pk, *ids]), {"revision": revision})


def component_url(ship, key):
    return reverse("component", args=[ship.pk, ship.components.get(key=key).pk])


def officer_url(ship, key):
    return reverse("officer", args=[ship.pk, ship.officers.get(key=key).pk])


def test_a_name_alone_fits_out_a_sailing_ship(as_gm, campaign):
    response = submit(as_gm, reverse("ship-new", args=[campaign.pk]), name="  The  Petrel ")
    ship = campaign.ships.get()
    assert (response.url, ship.name, ship.preset) == (
        f"/ships/{ship.pk}/",
        "The Petrel",
        "sailing-ship",
    )


def test_a_blank_name_keeps_the_chosen_preset(as_gm, campaign):
    response = submit(as_gm, reverse("ship-new", args=[campaign.pk]), name=" ", preset="cog")
    assert (response.status_code, fields(response)["preset"]) == (422, ["cog"])
    assert "Enter a name." in response.text


def test_a_bare_hull_is_told_to_add_sails_and_then_has_a_pace(as_gm, campaign):
    page = submit(as_gm, reverse("ship-new", args=[campaign.pk]), name="Hulk", preset="").url
    assert "nothing to drive her" in as_gm.get(page).text
    refused = submit(as_gm, f"{page}components/new/?kind=sails")
    assert "how many miles a day these sails" in refused.text
    submit(as_gm, f"{page}components/new/?kind=sails", pace="60", max_hp="80")
    assert stored(campaign.ships.get()).ship.components[1] == ShipPart(
        "sails", "Sails", "sails", 80, 80, pace=60
    )
    assert "nothing to drive her" not in as_gm.get(page).text


def test_figures_are_read_as_people_type_them(as_gm, ship):
    url = reverse("ship-edit", args=[ship.pk])
    submit(as_gm, url, name="Tern", quality="−2", hands=" +25 ", purse="1,200.5", berths="9")
    state = stored(ship)
    assert (state.ship.name, state.crew.quality, state.crew.hands) == ("Tern", -2, 55)
    assert (state.hold, Ship.objects.get().berths) == (Hold(purse=1200.5), 9)


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("quality", "11", "from -10 to 10"),
        ("armour", "15", "more than 14"),
        ("seaworthiness", "29", "more than 28"),
        ("food", "nan", "Enter a number"),
        ("hands", "1e9", "whole number"),
    ],
)
def test_a_bad_figure_is_refused_beside_its_field_and_kept(as_gm, ship, name, typed, message):
    response = submit(as_gm, reverse("ship-edit", args=[ship.pk]), **{name: typed})
    assert (response.status_code, fields(response)[name]) == (422, typed)
    assert message in response.context["form"].errors[name][0]
    assert Ship.objects.get().revision == 0


def test_a_stale_form_keeps_what_was_typed_and_never_undoes_damage(as_gm, ship):
    url = component_url(ship, "hull")
    opened = fields(as_gm.get(url))
    sail(ship, hull=120)
    refused = as_gm.post(url, opened | {"name": "Oak hull"})
    assert (refused.status_code, stored(ship).ship.hull.name) == (409, "Hull")
    assert as_gm.post(url, fields(refused)).status_code == 302
    hull = stored(ship).ship.hull
    assert (hull.name, hull.hp) == ("Oak hull", 120)


def test_a_stale_form_points_out_a_figure_that_both_changed(as_gm, ship):
    url = reverse("ship-edit", args=[ship.pk])
    opened = fields(as_gm.get(url))
    sail(ship, quality=-3)
    refused = as_gm.post(url, opened | {"quality": "6"})
    assert (refused.status_code, fields(refused)["quality"]) == (409, "6")
    assert "This has since become -3." in refused.text


def test_a_stale_officer_form_keeps_the_players_newer_bonuses(as_gm, ship):
    url = officer_url(ship, "cook")
    opened = fields(as_gm.get(url))
    cook = ship.officers.get(key="cook")
    services.set_bonuses(officer=cook, bonus=1, skills={"nature": 5}, seamanship=70)
    as_gm.post(url, fields(as_gm.post(url, opened | {"name": "Tom"})))
    assert stored(ship).crew.holder("cook") == Person("cook", "Tom", ["cook"], 1, {"nature": 5})


def test_a_stale_button_changes_nothing(as_gm, ship):
    sail(ship, hull=120)
    response = as_gm.post(reverse("ship-repair", args=[ship.pk]), {"revision": 0})
    assert (response.status_code, stored(ship).ship.hull.hp) == (409, 120)
    assert as_gm.post(reverse("ship-repair", args=[ship.pk])).status_code == 422


def test_at_sea_every_edit_is_refused(as_gm, ship):
    urls = [
        reverse("ship-edit", args=[ship.pk]),
        component_url(ship, "helm"),
        officer_url(ship, "cook"),
    ]
    opened = [fields(as_gm.get(url)) for url in urls]
    sail(ship, hull=100, at_sea=True)
    before = stored(ship)
    for url, form in zip(urls, opened, strict=True):
        response = as_gm.post(url, form | {"name": "Changed", "revision": 1})
        assert (response.status_code, fields(response)["name"]) == (409, "Changed")
        assert "on the bridge" in response.text
    for name, *ids in (
        ["ship-repair"],
        ["ship-archive"],
        ["component-remove", ship.components.get(key="helm").pk],
        ["officer-ashore", ship.officers.first().pk],
    ):
        assert press(as_gm, name, ship, *ids).status_code == 409
    assert (stored(ship), Ship.objects.get().archived_at) == (before, None)


def test_any_component_but_the_hull_can_be_removed(as_gm, ship):
    assert (
        press(as_gm, "component-remove", ship, ship.components.get(key="hull").pk).status_code
        == 409
    )
    press(as_gm, "component-remove", ship, ship.components.get(key="helm").pk)
    assert [part.id for part in stored(ship).ship.components] == [
        "hull",
        "sails",
        "ballista-1",
        "mangonel-1",
    ]


def test_a_new_officer_takes_a_post_from_its_holder(as_gm, ship):
    url = reverse("officer-new", args=[ship.pk])
    submit(as_gm, url, name="Isa", posts=["captain", "cook"], is_player="on", skill_nature="+0")
    crew = stored(ship).crew
    assert crew.holder("cook") == Person(
        "isa", "Isa", ["captain", "cook"], 4, {"nature": 0}, 70, True
    )
    assert crew.officer("captain").posts == []


def test_an_officer_goes_ashore_and_comes_back(as_gm, ship):
    before = stored(ship).crew
    press(as_gm, "officer-ashore", ship, ship.officers.get(key="cook").pk)
    assert "Vacant" in as_gm.get(ship.get_absolute_url()).text
    submit(as_gm, officer_url(ship, "cook"))
    assert stored(ship).crew == before


def test_the_posts_and_skills_of_house_rules_are_offered_and_outlast_them(as_gm, campaign, ship):
    rules = campaign.house_rules.create(name="Great guns", toml=GREAT_GUNS)
    assert stored(services.fit_out(campaign=campaign, name="B", preset="cog")).crew.holder("gunner")
    submit(as_gm, officer_url(ship, "cook"), posts=["gunner"], skill_gunnery="6")
    rules.delete()
    submit(as_gm, officer_url(ship, "cook"), name="Tom")
    assert stored(ship).crew.holder("gunner") == Person(
        "cook", "Tom", ["gunner"], 4, {"gunnery": 6}
    )


def test_the_bonuses_form_stands_alone():
    typed = {"bonus": "+3", "seamanship": "65%", "skill_nature": "−1", "skill_medicine": " "}
    skills = {"nature": "Nature", "medicine": "Medicine"}
    form = BonusesForm(typed, officer=Person("a", "A", skills={"medicine": 2}), skills=skills)
    assert form.is_valid()
    assert form.bonuses() == {"bonus": 3, "skills": {"nature": -1}, "seamanship": 65}
    assert 'name="skill_nature"' in str(form)


def test_a_wreck_is_recovered_afloat_and_then_repaired(as_gm, ship):
    sail(ship, hull=0, fate="wrecked")
    assert "Recover her" in as_gm.get(ship.get_absolute_url()).text
    press(as_gm, "ship-recover", ship)
    assert (Ship.objects.get().fate, stored(ship).ship.hull.hp) == ("", 1)
    press(as_gm, "ship-repair", ship)
    assert stored(ship).ship.damage == 0


def test_an_archived_ship_is_brought_back(as_gm, ship):
    press(as_gm, "ship-archive", ship)
    assert "Bring her back" in as_gm.get(ship.get_absolute_url()).text
    as_gm.post(reverse("ship-bring-back", args=[ship.pk]))
    assert Ship.objects.get().archived_at is None


def test_players_are_given_links_and_new_ones_at_sea_with_no_new_revision(as_gm, ship):
    ship.officers.filter(key__in=["bosun", "cook"]).update(is_player=True)
    sail(ship, at_sea=True)
    cook = ship.officers.get(key="cook")
    for _ in range(2):
        press(as_gm, "officer-link-give", ship, cook.pk)
    old = ship.campaign.links.get(personal=True)
    press(as_gm, "officer-link-replace", ship, cook.pk)
    page = as_gm.get(reverse("officer-links", args=[ship.pk])).text
    old.refresh_from_db()
    assert old.replaced
    assert old.token not in page
    for key in ("cook", "bosun"):
        assert f"/p/{ship.officers.get(key=key).link.token}/" in page
    assert Ship.objects.get().revision == 1


def test_her_page_takes_no_more_queries_for_a_larger_ship(as_gm, campaign, ship):
    galley = services.fit_out(campaign=campaign, name="Galley", preset="galley")
    services.save_officer(ship=galley, revision=0, officer=Person("", "Tom"))
    counts = []
    for each in (ship, galley):
        with CaptureQueriesContext(connection) as queries:
            as_gm.get(each.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_her_gms_find_her(as_other_gm, as_stranger, other_gm, ship):
    ids = {"component_id": ship.components.first().pk, "officer_id": ship.officers.first().pk}
    theirs = services.fit_out(campaign=other_gm.campaigns.get(), name="Theirs", preset="cog")
    for route in one_ship:
        rows = {name: ids[name] for name in route.pattern.converters}
        url = reverse(route.name, kwargs={"ship_id": ship.pk, **rows})
        for ask in (as_other_gm.get, as_other_gm.post, as_stranger.get, as_stranger.post):
            assert ask(url).status_code == 404, url
        if rows:
            url = reverse(route.name, kwargs={"ship_id": theirs.pk, **rows})
            assert as_other_gm.post(url, {"revision": 0}).status_code == 404, url


@pytest.mark.parametrize(
    ("hp", "typed", "right"),
    [
        (300, {"max_hp": 900}, 900),
        (300, {"max_hp": 100}, 100),
        (300, {"max_hp": 900, "hp": 300}, 300),
        (120, {"max_hp": 900}, 120),
    ],
)
def test_a_whole_hull_stays_whole_at_a_new_maximum(as_gm, ship, hp, typed, right):
    sail(ship, hull=hp)
    submit(as_gm, reverse("component", args=[ship.pk, ship.components.get(key="hull").pk]), **typed)
    hull = stored(ship).ship.hull
    assert (hull.hp, hull.max_hp) == (right, typed["max_hp"])


def test_whole_armour_and_seaworthiness_follow_their_maximums(as_gm, ship):
    submit(as_gm, reverse("ship-edit", args=[ship.pk]), max_armour=20, max_seaworthiness=10)
    ship.refresh_from_db()
    assert (ship.armour, ship.seaworthiness) == (20, 10)
