"""A person is the same person under a new name, beside a namesake, and in another ship."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cargo.shares import had_in_all
from common.refusals import Refusal
from hazards.engine import commands as do
from people.crossings import join_records
from ships.models import Officer
from ships.queries import officer_value
from ships.services import officer_link, save_officer
from tests.company import conftest as company
from tests.company.fleet import TRADING, flagship, fresh, order, redo, undo
from tests.company.test_players import cross, sign_on
from tests.voyages.sailing import post, put_to_sea, state
from voyages.models import Note, Step
from voyages.transfer.services import restore_file

petrel, gull = company.petrel, company.gull


def rename(voyage, old, new):
    person = next(each for each in state(voyage).crew.officers if each.name == old)
    order(voyage, do.AmendOfficer(officer=replace(person, name=new)))


def pay(voyage, key, amount):
    order(voyage, do.ShareOut(amount=amount, shares={key: 1}, hand_share=0))


def had(voyage):
    return dict(had_in_all(voyage.ship.campaign_id, voyage.ship_id).values())


def page(client, row):
    return client.get(reverse("person", args=[row.ship_id, row.pk]))


def days(client, row):
    found = page(client, row).context["voyages"]
    return [(it.ship.name, entry.log.day) for it, entries in found for entry in entries]


def test_shares_follow_a_person_and_not_their_name(petrel, gull):
    pay(petrel, sign_on(petrel, "Ann").key, 86.95)
    order(gull, do.Incident(title="A chest", gold=500))
    pay(gull, sign_on(gull, "Ann").key, 100)
    assert (had(petrel), had(gull)) == ({"Ann": 86.95}, {"Ann": 100})
    cross(petrel, gull, "Ann")
    crossed = state(gull).crew.officers[-1]
    order(gull, do.AmendOfficer(officer=replace(crossed, name="Red Ann")))
    pay(gull, crossed.id, 10)
    assert (had(petrel), had(gull)) == ({"Red Ann": 96.95}, {"Ann": 100, "Red Ann": 96.95})


def test_a_page_has_their_own_days_under_any_name(as_gm, petrel):
    ann, bonny = sign_on(petrel, "Ann"), sign_on(petrel, "Ann Bonny")
    for day, note in enumerate(["Ann Bonny saw a whale.", "Ann fell in."], 1):
        order(petrel)
        post(as_gm, petrel, "day-notes", day, dialog=True, public=note)
    order(petrel)
    rename(petrel, "Ann", "Nan")
    namesake = sign_on(petrel, "Ann Bonny")
    order(petrel)
    order(petrel, do.SetState(person=namesake.key, state="hurt"))
    found = [[day for _, day in days(as_gm, each)] for each in (ann, bonny, namesake)]
    assert found == [[2], [1], [4]]


def test_one_record_and_one_page_go_from_ship_to_ship(as_gm, petrel, gull):
    tom = sign_on(petrel, "Tom", secret_note="An heir", loyalty=2)
    link = officer_link(officer=tom)
    pay(petrel, tom.key, 5)
    cross(petrel, gull, "Tom")
    for step, ship in ((undo, petrel.ship), (redo, gull.ship)):
        step(petrel)
        now = Officer.objects.get(name="Tom", aboard=True)
        assert (now, now.ship, now.link, now.secret_note) == (tom, ship, link, "An heir")
    order(petrel)
    order(gull, do.SetState(person="tom", state="hurt"))
    for row in (tom, petrel.ship.officers.get(key="tom")):
        assert days(as_gm, row) == [("Petrel", 0), ("Gull", 0), ("Gull", 1)]
        assert "An heir" in page(as_gm, row).text


def test_nobody_is_aboard_two_ships(petrel, gull):
    tom = sign_on(petrel, "Tom")
    cross(petrel, gull, "Tom")
    ship = fresh(petrel).ship
    with pytest.raises(Refusal, match="Tom is aboard Gull"):
        save_officer(ship=ship, revision=ship.revision, officer=officer_value(tom))


def test_rows_of_an_older_release_are_joined_by_their_crossings(petrel, gull):
    tom, namesake = sign_on(petrel, "Tom", secret_note="An heir"), sign_on(gull, "Tom")
    cross(petrel, gull, "Tom")
    Officer.objects.filter(moved_to=tom).update(moved_to=None, secret_note="An heir\nIn debt")
    join_records(Step.objects.all(), Officer.objects.all())
    assert petrel.ship.officers.get(key="tom").record == tom
    assert Officer.objects.get(pk=namesake.pk).record == namesake
    notes = Officer.objects.exclude(secret_note="").values_list("pk", "secret_note")
    assert list(notes) == [(tom.pk, "An heir\nIn debt")]


@pytest.mark.parametrize("undone", [False, True])
def test_an_import_knows_who_crossed(gm, as_gm, campaign, petrel, gull, undone):
    pay(petrel, sign_on(petrel, "Tom", secret_note="An heir").key, 5)
    cross(petrel, gull, "Tom")
    if undone:
        undo(petrel)
    file = as_gm.get(reverse("campaign-export", args=[campaign.pk])).getvalue()
    voyages = {it.ship.name: it for it in restore_file(gm=gm, data=file, campaign=None).voyages}
    if undone:
        redo(voyages["Gull"])
    assert voyages["Gull"].ship.officers.get(key="tom", aboard=True).secret_note == "An heir"
    assert had(voyages["Gull"]) == {"Tom": 5}


def test_twice_the_rows_take_no_more_queries(as_gm, campaign, petrel):
    ship, tom = petrel.ship, sign_on(petrel, "Tom")
    order(petrel, do.CallOff())

    def queries():
        for number in range(6):
            voyage = put_to_sea(campaign, ship=fresh(petrel).ship, options=TRADING)
            pay(voyage, tom.key, 1)
            Note.objects.create(voyage=voyage, day=0, kind="gm", text="Tom sang.")
            sign_on(voyage, f"Hand {number}")
            order(voyage, do.CallOff())
        flagship(campaign)
        counts = []
        for url in (ship.get_absolute_url(), reverse("person", args=[ship.pk, tom.pk])):
            as_gm.get(url)
            with CaptureQueriesContext(connection) as made:
                assert as_gm.get(url).status_code == 200
            counts.append(len(made))
        return counts

    assert queries() == queries()
    assert "Earlier voyages" in page(as_gm, tom).text
