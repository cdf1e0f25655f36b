"""States, notes and fights, as a GM gives them on the bridge."""

import pytest
from django.urls import reverse

from hazards.engine.commands import Incident
from ships import readers
from ships.duties import campaign_duties
from ships.services import import_roster
from tests.voyages.sailing import hazard, order, pending, post, resolve, state, story
from tests.voyages.transfer.trips import content, file_of, imported, under_way
from voyages.exports.pdf import typeset
from voyages.log.players import PlayersLogbook

KRAKEN = {
    "headline": "The kraken",
    "fight": "on",
    "damage": "40",
    "each_hp_sails": "55",
    "each_damage_helm": "2d1",
    "hands": "-4",
    "each_fate_wick": "dead",
    "quality": "-1",
}


def send(client, voyage, route, *args, **typed):
    response = post(client, voyage, route, *args, dialog=True, **typed)
    assert response.status_code == 204, response.text
    return response


def test_a_hurt_bosun_is_back_on_his_day_through_undo_export_and_import(as_gm, gm, voyage):
    send(as_gm, voyage, "change-person", "bosun", state="hurt", until=2)
    order(voyage)
    order(voyage)
    assert state(voyage).crew.holder("bosun").id == "bosun"
    assert "the bosun, was fit for duty again" in story(voyage, 2)
    post(as_gm, voyage, "undo")
    assert state(voyage).crew.holder("bosun") is None

    imported(gm, file_of(voyage.ship.campaign))
    copy = under_way(gm.campaigns.latest("pk"), "Petrel")
    assert copy.pk != voyage.pk
    assert state(copy).crew.holder("bosun") is None
    order(copy)
    assert state(copy).crew.holder("bosun").id == "bosun"


def test_a_fight_is_one_form_one_entry_and_one_undo(as_gm, voyage):
    order(voyage)
    before, steps = state(voyage), voyage.steps.count()
    send(as_gm, voyage, "order-incident", **KRAKEN)
    after = state(voyage)
    hp = {part.id: part.hp for part in after.ship.components}
    assert (hp["hull"], hp["sails"], hp["helm"]) == (260, 55, 48)
    assert (after.crew.hands, after.crew.quality) == (
        before.crew.hands - 4,
        before.crew.quality - 1,
    )
    assert after.crew.officer("wick").state == "dead"
    assert voyage.steps.count() == steps + 1
    assert "it cost the lives of Wick and four hands." in story(voyage, 1, PlayersLogbook)
    post(as_gm, voyage, "undo")
    assert state(voyage) == before


def test_a_fight_s_mistakes_stand_beside_their_fields(as_gm, voyage):
    typed = KRAKEN | {"each_hp_hull": "10", "each_hp_sails": "101", "each_until_pip": "4"}
    response = post(as_gm, voyage, "order-incident", dialog=True, **typed)
    assert set(response.context["form"].errors) == {
        "each_hp_hull",
        "each_hp_sails",
        "each_fate_pip",
    }


def test_a_hand_can_be_named_and_hurt_during_a_check(as_gm, voyage):
    order(voyage, hazard("fog"))
    offered = as_gm.get(reverse("name-a-hand", args=[voyage.pk])).context["form"].initial
    assert all(offered[name] for name in ("name", "job_title", "note"))
    send(as_gm, voyage, "name-a-hand", **offered | {"name": "Oda"})
    send(as_gm, voyage, "change-person", "oda", state="hurt", note=offered["note"])
    assert pending(voyage)
    resolve(voyage, 15)
    row = voyage.ship.officers.get(key="oda")
    assert (row.state, row.note) == ("hurt", offered["note"])


@pytest.mark.slow
def test_the_exports_list_the_dead_and_a_name_stays_text(as_gm, as_stranger, link, voyage):
    name = "<b>Oda</b> | #[x]"
    send(as_gm, voyage, "name-a-hand", name=name, job_title="<i>Gunner</i>", note="<u>Hums</u>")
    key = state(voyage).crew.officers[-1].id
    order(voyage, Incident(title="A green sea", hands=-2))
    send(as_gm, voyage, "order-lost", people=key, fate="dead")
    base = reverse("players-voyage", args=[link.token, voyage.pk])
    for tail in ("export.md", "export.html", "export.foundry.json"):
        text = as_stranger.get(base + tail).getvalue().decode()
        assert "The dead and the departed" in text
        assert "Dead, since day 0" in text
        assert "<b>Oda" not in text
    person = reverse("person", args=[voyage.ship_id, voyage.ship.officers.get(key=key).pk])
    for url in (base, person, voyage.get_absolute_url(), voyage.ship.get_absolute_url()):
        text = as_gm.get(url).text
        assert "&lt;b&gt;Oda" in text
        assert not any(tag in text for tag in ("<b>Oda", "<i>Gunner", "<u>Hums"))
    assert typeset(voyage.pk, for_gm=False).startswith(b"%PDF")


def test_a_person_s_page_gathers_only_the_days_that_name_them(as_gm, voyage):
    for _ in range(3):
        order(voyage)
    post(as_gm, voyage, "day-notes", 1, dialog=True, public="Pip saw a whale.")
    post(as_gm, voyage, "day-notes", 2, dialog=True, public="Pipes were smoked.")
    send(as_gm, voyage, "change-person", "pip", state="in_irons")
    pip = voyage.ship.officers.get(key="pip")
    ((_, entries),) = as_gm.get(reverse("person", args=[pip.ship_id, pip.pk])).context["voyages"]
    assert [entry.log.day for entry in entries] == [1, 3]


def test_a_person_s_page_finds_their_name_with_either_apostrophe(as_gm, voyage):
    send(as_gm, voyage, "name-a-hand", name="O'Neil")
    order(voyage)
    send(as_gm, voyage, "day-notes", 1, public="O’Neil saw a whale.")
    row = voyage.ship.officers.get(name="O'Neil")
    assert "saw a whale" in as_gm.get(reverse("person", args=[row.ship_id, row.pk])).text


def test_a_roster_keeps_titles_and_notes_and_an_export_keeps_them_too(gm, campaign, ship):
    roster = b"Name,Post,Description,Notes,Loyalty\nOda,Gunner,Hums,A spy,-2\nBram,Cook,,,\n"
    reading = readers.read_file("crew.csv", roster, campaign_duties(campaign))
    import_roster(ship=ship, revision=None, people=reading.people)
    assert "A spy" in str(content(campaign))
    imported(gm, file_of(campaign))
    for each in gm.campaigns.all():
        people = each.ships.get().officers
        columns = ("title", "note", "secret_note", "loyalty")
        assert people.values_list(*columns).get(key="oda") == ("Gunner", "Hums", "A spy", -2)
        assert people.get(key="bram").title == ""


def test_the_ship_s_older_form_wipes_none_of_it(as_gm, voyage):
    send(
        as_gm, voyage, "change-person", "wick", state="hurt", job_title="Lookout", secret_note="Spy"
    )
    wick = voyage.ship.officers.get(key="wick")
    voyage.ship.refresh_from_db()
    typed = {"revision": voyage.ship.revision, "name": "Wicks", "bonus": 1, "seamanship": 50}
    as_gm.post(reverse("officer", args=[wick.ship_id, wick.pk]), typed)
    wick.refresh_from_db()
    assert (wick.name, wick.title, wick.state) == ("Wicks", "Lookout", "hurt")
    assert wick.secret_note == "Spy"


def test_odd_notes_and_loyalties_are_reported_and_refuse_no_roster():
    reading = readers.read_text(f"Name,Post,Notes,Notes,Loyalty\nOda,Cook,{'x' * 2001},More,high")
    (oda,) = reading.people
    assert (len(oda.secret_note), oda.loyalty) == (2000, None)
    assert all(word in " ".join(reading.notes) for word in ("was cut", "“high”", "“Notes”"))


def test_players_see_titles_notes_and_states(as_gm, as_stranger, link, voyage):
    typed = {"job_title": "Powder monkey", "note": "Hums all day"}
    send(as_gm, voyage, "change-person", "pip", state="in_irons", until=3, **typed)
    page = as_stranger.get(link.get_absolute_url()).text
    assert all(f">{words}<" in page for words in (*typed.values(), "in irons until day 3"))
