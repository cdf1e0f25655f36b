"""A ship that has been met: what the players know of her, and what she keeps."""

import pytest

from campaigns.models import Campaign
from hazards.engine.commands import Incident, Meet, Speak, TheirHalf
from hazards.engine.others import OtherShip
from hazards.engine.route import TypedLeg
from others.roster import Roster
from others.seen import last_seen
from others.words import doings
from ships.services import fit_out
from tests.company.fleet import capture, fresh
from tests.others.sea import EAST, back, click, eastward, listed, put, spot, tell
from tests.voyages.sailing import order, pending, post, resolve
from tests.voyages.test_secrets import (  # noqa: F401 (fixtures)
    assert_same,
    roll_out,
    seen,
    ship,
    tokens,
    world,
)
from tests.voyages.transfer.trips import content, file_of, imported, under_way
from voyages.log.places import Gazetteer
from voyages.log.players import PlayersLogbook


@pytest.fixture
def voyage(campaign):
    return eastward(campaign)


def known(voyage):
    voyage.refresh_from_db()
    ships = last_seen(PlayersLogbook(voyage))
    return [(it.name, round(it.spot[0]), it.days_ago, it.fate) for it in ships]


def fight(voyage, **half):
    order(voyage, Incident(title="A fight", theirs=TheirHalf(**half)))


def hail(voyage, **figures):
    put(voyage, (60, 0), **figures)
    order(voyage)
    resolve(voyage, response="hail", recognised=True)


def test_players_see_a_sail_and_then_only_where_it_was(as_gm, as_stranger, link, voyage):
    put(voyage, (60, 0), "sail", (-300, 0), pace=30)
    order(voyage)
    assert (known(voyage), "A sail: Marigold" in as_gm.get(voyage.get_absolute_url()).text) == (
        [],
        True,
    )
    post(
        as_gm,
        voyage,
        "mark-call",
        query="?do=resolve",
        call=pending(voyage).call.id,
        reason="Red sails",
    )
    order(voyage)
    assert (known(voyage), spot(voyage)) == ([("", 50, 1, "")], (0, 0))
    page = as_stranger.get(link.get_absolute_url()).text
    assert ("A sail, yesterday" in page, "Red sails" in page) == (True, True)
    assert "Marigold" not in page
    back(voyage)
    back(voyage)
    assert known(voyage) == []


def test_the_card_gives_the_odds_of_a_chase(as_gm, voyage):
    put(voyage, (60, 0), pace=120, skill=4)
    order(voyage)
    assert "<b>34.2%</b> to catch her, or <b>65.8%</b>" in as_gm.get(voyage.get_absolute_url()).text


def test_she_keeps_her_name_and_damage_until_that_is_undone(as_gm, voyage):
    hail(voyage)
    fight(voyage, damage={"hull": 40}, hands_lost=2, fate="let_go")
    tell(as_gm, voyage, do="meet")
    other = pending(voyage).call.other
    assert (other.known, other.damage, other.hands) == (True, {"hull": 40}, 10)
    resolve(voyage)
    tell(as_gm, voyage, repaired="on", hands=25, flag="Black")
    assert (listed(voyage).ship.damage, listed(voyage).ship.hands) == ({}, 25)
    while voyage.day:
        back(voyage)
    assert (listed(voyage).ship.hands, listed(voyage).ship.known) == (12, False)
    assert listed(voyage).ship.flag == "Black"


def test_one_that_the_dice_brought_can_be_given_orders(as_gm, voyage):
    trader = OtherShip(id="drawn-1", name="Marigold", pace=48, hands=9, at=(0, 10))
    order(voyage, Meet(ship=trader, response="hail"))
    fight(voyage, hands_lost=2, fate="let_go")
    assert spot(voyage) is None
    tell(as_gm, voyage, task="sail", to=click(voyage, 0, 300))
    order(voyage)
    assert (spot(voyage), listed(voyage).ship.hands) == ((0, 58), 7)


def test_each_party_finds_her_as_of_its_own_day(campaign, voyage):
    tern = fit_out(campaign=campaign, name="Tern", preset="sailing-ship")
    second = eastward(campaign, ship=tern)
    hail(voyage)
    fight(voyage, fate="sunk")
    assert (spot(voyage), known(voyage)) == (None, [("Marigold", 60, 0, "sunk")])
    assert (spot(second), known(second)) == ((60, 0), [])
    back(voyage)
    assert spot(voyage) == (60, 0)


def test_another_voyage_finds_a_hunter_where_she_was_left(campaign, voyage):
    put(voyage, (0, 90), "hunt", pace=50)
    order(voyage)
    assert spot(voyage) == (40, 60)
    tern = fit_out(campaign=campaign, name="Tern", preset="sailing-ship")
    assert spot(eastward(campaign, ship=tern)) == (40, 60)
    back(voyage)
    assert spot(voyage) == (0, 90)


def test_a_hunter_that_was_shaken_off_has_no_scent_for_any_voyage(as_gm, voyage):
    hail(voyage, task="hunt", pace=0)
    fight(voyage, fate="escaped")
    assert listed(voyage).at_sea.from_day == 5
    view, places = Roster.of(voyage).view, Gazetteer(voyage.ship.campaign_id)
    assert doings(listed(voyage), view, places).endswith("off the scent for three days.")
    tell(as_gm, voyage, task="hunt")
    assert listed(voyage).at_sea.from_day == 2


def test_a_hunter_does_not_follow_those_with_whom_she_has_parted_company(voyage):
    hail(voyage, task="hunt")
    order(voyage, Speak(word="part"))
    assert listed(voyage).at_sea.from_day == 5
    left_at = spot(voyage)
    order(voyage)
    assert spot(voyage) == left_at


def test_a_company_meets_her_once_and_each_bridge_shows_the_rest(as_gm, campaign, voyage):
    prize = capture(voyage, hands=5)
    put(fresh(voyage), (60, 0))
    order(fresh(prize))
    resolve(voyage := fresh(voyage), recognised=True)
    assert known(voyage) == known(prize) == [("Marigold", 60, 0, "")]
    page = as_gm.get(prize.get_absolute_url()).text
    assert ('data-name="Marigold"' in page, 'data-name="Petrel"' in page) == (True, True)
    back(prize)
    assert known(prize) == []


def test_her_next_voyage_finds_the_timetable_gone_on(campaign):
    first = eastward(campaign, legs=[TypedLeg("Holm", 240, 90)])
    put(first, (0, 100), "sail", (0, 400))
    order(first, times=2)
    second = eastward(campaign, ship=first.ship, origin="Holm")
    order(second)
    assert (spot(first), spot(second)) == ((0, 196), (-240, 244))


def test_they_come_through_an_export(as_gm, gm, campaign, voyage):
    hail(voyage)
    fight(voyage, damage={"hull": 40}, fate="let_go")
    tell(as_gm, voyage, task="patrol", to=click(voyage, 60, 300), hands=5, note="A spy")
    order(voyage)
    for thing in (campaign, voyage):
        imported(gm, file_of(thing))
        copy = under_way(Campaign.objects.latest("pk"), "Petrel")
        assert (spot(copy), listed(copy).ship) == ((60, 48), listed(voyage).ship)
        assert content(copy)["parts"]["other_ships"] == content(voyage)["parts"]["other_ships"]


def test_the_gms_changes_wake_no_player(as_gm, campaign, voyage):
    before = Campaign.objects.get().player_changes
    put(voyage, (0, 200), known=True)
    tell(as_gm, voyage, task="hunt")
    tell(as_gm, voyage, do="remove")
    assert Campaign.objects.get().player_changes == before


@pytest.mark.slow
def test_ships_unmet_and_who_a_stranger_is_change_no_byte(as_gm, world):  # noqa: F811
    def days(secretive):
        def play(voyage):
            put(voyage, (60, 0), name="Marigold" if secretive else "Heron", purse=900 * secretive)
            if secretive:
                put(voyage, (0, 90), "hunt", name="Retribution", pace=20, known=True)
            order(voyage)
            roll_out(voyage)
            yield
            if not secretive:
                put(voyage, (60, 0), name="Twin")
            tell(as_gm, voyage, "Marigold" if secretive else "Twin", do="meet")
            resolve(voyage, response="hail")
            yield

        return play

    plain, secretive = (world(days(it), legs=EAST) for it in (False, True))
    assert_same(plain, secretive)
    assert any("A sail, today" in page for page in plain[0].values() if isinstance(page, str))
