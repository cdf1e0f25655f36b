"""Prizes, and what passes between ships."""

import json
from contextlib import suppress
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cargo.books import read_books
from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine.cargo import Lot, tons_of
from hazards.engine.state import Options
from ships.models import Officer, Ship
from ships.queries import sheet
from ships.services import fit_out, officer_link
from tests.company.fleet import (
    capture,
    days,
    flagship,
    fresh,
    group,
    kinds,
    order,
    redo,
    send,
    undo,
)
from tests.ships.files import fivetools
from tests.voyages.sailing import holder, post, put_to_sea, state, story
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.queries import situation
from voyages.services.undo import question

TAKING = {"source": "cog", "name": "Gull", "hands": "8", "days": "30"}


def test_a_prize_is_taken_in_one_form_where_the_flagship_lies(as_gm, petrel):
    order(petrel)
    mate = holder(petrel, "first_mate")
    typed = TAKING | {"hull": "25", "goods_1": "Sugar", "tons_1": "40", "gold": "300"}
    typed |= {"master": mate.key}
    asked = post(as_gm, petrel, "take-prize", dialog=True, **typed)
    assert asked.context["form"].errors == {"vacate": ["That leaves Petrel with no first mate."]}
    assert post(as_gm, petrel, "take-prize", dialog=True, vacate="on", **typed).status_code == 204
    prize = state(Voyage.objects.get(ship__name="Gull"))
    assert (prize.ship.hull.hp, prize.hold.purse, tons_of(prize.hold.cargo)) == (60, 300, 40)
    assert (prize.crew.hands, state(petrel).crew.hands, prize.hold.food) == (8, 22, 270)
    assert (
        [each.name for each in prize.crew.officers]
        == [prize.crew.holder("cook").name]
        == [mate.name]
    )
    assert prize.route.remaining == pytest.approx(1080)
    told = story(petrel, 1, PlayersLogbook)
    assert f"{mate.name} and eight hands went across to sail her" in told
    assert "lost" not in told


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"hands": "31"}, "hands", "only 30 hands"),
        ({"hands": ""}, "hands", "needs a prize crew"),
        ({"hull": "85"}, "hull", "would sink her"),
        ({"name": ""}, "name", "Give her a name"),
        ({"goods_2": "Rum"}, "tons_2", "How many tons of Rum"),
        ({"source": "file"}, "file", "Choose a file"),
    ],
)
def test_a_faulty_prize_changes_nothing(as_gm, petrel, typed, field, words):
    response = post(as_gm, petrel, "take-prize", dialog=True, **TAKING | typed)
    assert words in response.context["form"].errors[field][0]
    assert Ship.objects.count() == 1


def test_a_prize_can_be_read_from_a_file(as_gm, petrel):
    file = SimpleUploadedFile("ship.json", json.dumps(fivetools()).encode())
    typed = TAKING | {"source": "file", "name": "San Telmo", "file": file}
    assert post(as_gm, petrel, "take-prize", dialog=True, **typed).status_code == 204
    assert sheet(Ship.objects.get(name="San Telmo")).ship.hull.hp == 450


def test_a_prize_may_be_worked_by_her_own_hands(as_gm, petrel):
    typed = TAKING | {"hands": "", "own_hands": "6"}
    assert post(as_gm, petrel, "take-prize", dialog=True, **typed).status_code == 204
    crew = state(Voyage.objects.get(ship__name="Gull")).crew
    assert (crew.hands, crew.holder("captain").title) == (5, "Prize master")


def test_undoing_a_prize_deletes_her_and_brings_her_crew_home(petrel):
    before, mate = sheet(fresh(petrel).ship), holder(petrel, "first_mate")
    link = officer_link(officer=mate)
    gull = capture(petrel, master=state(petrel).crew.holder("first_mate"))
    assert undo(gull) == petrel
    assert [sheet(ship) for ship in Ship.objects.all()] == [before]
    assert Officer.objects.get(link=link) == mate
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(petrel)


@pytest.mark.parametrize("aboard", ["Petrel", "Gull"])
def test_undo_asks_before_it_deletes_a_prize(as_gm, petrel, gull, aboard):
    voyage = Voyage.objects.get(ship__name=aboard)
    bridge = as_gm.get(voyage.get_absolute_url()).text
    assert 'data-confirm="Take back the last order? That deletes Gull, and' in bridge
    assert "Back one day" not in bridge
    assert "would delete Gull, so it needs your word" in post(as_gm, voyage, "undo").text
    assert Ship.objects.count() == 2
    as_gm.post(reverse("undo", args=[voyage.pk]), {"revision": voyage.revision, "confirmed": "on"})
    assert Ship.objects.count() == 1


def test_undo_asks_nothing_once_they_have_sailed(as_gm, petrel, gull):
    order(petrel)
    assert "Take back the last order?" not in as_gm.get(petrel.get_absolute_url()).text
    post(as_gm, fresh(petrel), "undo")
    assert days(petrel, gull) == [0, 0]


def test_one_step_back_takes_the_whole_of_an_order(petrel):
    before = state(petrel)
    capture(petrel)
    undo(petrel, whole_batch=False)
    assert state(fresh(petrel)) == before


def test_undoing_leaves_one_of_the_campaigns_ships_as_she_was(campaign, petrel):
    tern = fit_out(campaign=campaign, name="Tern", preset="cog")
    before = sheet(tern)
    capture(petrel, ship=tern, damage={"sails": 10}, gold=50, lots=[Lot("Rum", 2)])
    assert "deletes this voyage of Tern," in question(situation(fresh(petrel)))
    undo(petrel)
    tern = Ship.objects.get(pk=tern.pk)
    assert (sheet(tern), tern.at_sea) == (before, False)


@pytest.mark.slow
def test_a_link_and_secrets_follow_their_character(as_stranger, petrel, gull):
    mate = holder(petrel, "first_mate")
    link = officer_link(officer=mate)
    Officer.objects.filter(pk=mate.pk).update(secret_note="A spy", loyalty=-2)

    def aboard():
        row = Officer.objects.get(link=link)
        assert (row.aboard, row.name, row.secret_note, row.loyalty) == (
            True,
            mate.name,
            "A spy",
            -2,
        )
        title = as_stranger.get(link.get_absolute_url()).text.split("<title>")[1].split("<")[0]
        assert row.ship.name in title
        return row.ship.name

    send(petrel, gull, people=[state(petrel).crew.officer(mate.key)])
    assert aboard() == "Gull"
    undo(gull)
    assert aboard() == "Petrel"
    redo(petrel)
    assert aboard() == "Gull"
    send(gull, petrel, people=state(gull).crew.officers[-1:])
    assert (aboard(), Officer.objects.get(link=link)) == ("Petrel", mate)


@pytest.mark.parametrize(
    ("field", "words"),
    [("gold", "holds only 1,000"), ("food", "only 5,000 rations"), ("lot_0", "only 10 tons")],
)
def test_more_than_she_has_is_refused_beside_its_field(as_gm, petrel, gull, field, words):
    order(petrel, do.Buy(goods="Sugar", tons=10, price=0))
    typed = {"sender": petrel.pk, "receiver": gull.pk, field: "6000"}
    response = post(as_gm, gull, "pass-across", dialog=True, **typed)
    assert words in response.context["form"].errors[field][0]


def test_cargo_crosses_with_its_cost_and_a_secret_lot_unseen(petrel, gull):
    order(petrel, do.Buy(goods="Opium", tons=10, price=100, secret=True))
    send(petrel, gull, lots=[Lot("Opium", 4, secret=True)])
    assert state(gull).hold.cargo == [Lot("Opium", 4, cost=40, secret=True)]
    entry = Entry(GmLogbook(fresh(gull)).days(0, 0)[0], "Gull")
    assert "She took in 4 tons of Opium (secret) from Petrel." in [
        *entry.account,
        *(each.text for each in entry.writings),
    ]
    assert "pium" not in story(gull, 0, PlayersLogbook) + story(petrel, 0, PlayersLogbook)


def test_gold_that_crosses_is_in_both_ships_books(petrel, gull):
    send(petrel, gull, gold=12.5)
    for each, reason, amount in ((petrel, "Sent to Gull", -12.5), (gull, "From Petrel", 12.5)):
        (account,) = read_books(fresh(each).ship, for_gm=False)
        line = account.lines[-1]
        assert (line.heading, line.reason, line.amount) == ("Other ships", reason, amount)


def test_ships_in_different_ports_pass_nothing(campaign):
    ported = Options(ports=True)
    petrel = flagship(campaign, options=ported)
    ships = (fit_out(campaign=campaign, name=name, preset="cog") for name in ("Tern", "Skua"))
    near, far = (
        put_to_sea(campaign, ship=ship, options=ported, origin=origin)
        for ship, origin in zip(ships, ("grey quay", "Elsewhere"), strict=True)
    )
    with pytest.raises(Refusal, match="not in one place"):
        send(petrel, far, hands=1)
    send(petrel, near, hands=1)
    assert "hands_crossed" in kinds(near, 0)
    undo(near)
    assert state(petrel).crew.hands == 30


def test_with_no_ship_at_hand_there_is_nothing_to_fill_in(as_gm, campaign):
    ported = Options(ports=True)
    url = reverse("pass-across", args=[flagship(campaign, options=ported).pk])
    skua, tern = (fit_out(campaign=campaign, name=name, preset="cog") for name in ("Skua", "Tern"))
    put_to_sea(campaign, ship=skua, options=ported, origin="Elsewhere")
    page = as_gm.get(url).text
    assert "No other ship is at hand" in page
    assert 'name="hands"' not in page
    assert "Send it across" not in page

    refused = as_gm.post(url, {"hands": "7"})
    assert 'name="hands" value="7"' in refused.text

    put_to_sea(campaign, ship=tern, options=ported, origin="Grey Quay")
    assert "Send it across" in as_gm.get(url).text


def totals():
    sheets = [sheet(ship) for ship in Ship.objects.all()]
    lots = [lot for each in sheets for lot in each.hold.cargo]
    return {
        "coin": round(sum(each.hold.purse for each in sheets), 2),
        "tons": tons_of(lots),
        "cost": round(sum(lot.cost for lot in lots), 2),
        "food": round(sum(each.hold.food for each in sheets), 2),
        "hands": sum(each.crew.hands for each in sheets),
        "people": sorted(person.name for each in sheets for person in each.crew.officers),
        "links": Officer.objects.filter(aboard=True, link__isnull=False).count(),
    }


def random_load(random, giver):
    hold, crew = giver.hold, giver.crew
    return {
        "hands": random.randint(0, crew.hands + 1),
        "people": random.sample(crew.officers, random.randint(0, min(2, len(crew.officers)))),
        "food": round(random.uniform(0, hold.food), 2),
        "gold": round(random.uniform(0, hold.purse * 1.1), 2),
        "lots": [
            lot.part(max(0.001, round(random.uniform(0, lot.tons), 3)))
            for lot in hold.cargo
            if random.random() < 0.5
        ],
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_made_or_lost_and_no_ship_is_left_behind(campaign, seed):
    random = Random(seed)
    petrel = flagship(campaign, options=Options(cargo=True), rules="none", miles=100_000)
    for officer in petrel.ship.officers.all():
        officer_link(officer=officer)
    order(petrel, do.Buy(goods="Sugar", tons=33.333, price=777.77))
    ships = [petrel, capture(petrel, gold=0.07, lots=[Lot("Rum", 7)]), capture(petrel, "Tern")]
    floors, expected, done = [fresh(each).last_step.number for each in ships], totals(), set()
    for _ in range(70):
        one, other, third = random.sample(ships, 3)
        move = random.choice(
            ["send", "send", "send", "day", "undo", "undo", "redo", "redo", "flag"]
        )
        with suppress(Refusal):
            if move == "send":
                send(one, other, **random_load(random, state(one)))
            elif move == "day":
                order(one, do.Day())
            elif move == "flag":
                group(one, one, other, third)
            elif move == "redo":
                redo(one)
            elif fresh(one).last_step.number > floors[ships.index(one)]:
                undo(one)
            done.add(move)
        assert totals() == expected
        assert len(set(days(*ships))) == 1
        assert [sheet(fresh(each).ship) for each in ships] == [state(each).sheet for each in ships]
    assert done >= {"send", "day", "undo", "flag"}
