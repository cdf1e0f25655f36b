import pytest
from django.urls import reverse

from cargo.books import read_books
from cargo.price_book import price_book
from hazards.engine.commands import Appoint, Buy, Incident
from hazards.engine.dice import Dice
from hazards.engine.state import Options
from ships.services import fit_out
from tests.company.fleet import capture, fresh, undo
from tests.ports.ashore import hers, named, press, screen
from tests.voyages.sailing import order, post, put_to_sea, state, story
from tests.voyages.transfer.trips import file_of, imported
from voyages.log.entries import folds
from voyages.log.players import PlayersLogbook
from voyages.story.services import archive


def test_a_row_is_bought_and_sold_at_one_press(as_gm, voyage):
    salt = named(screen(as_gm, voyage).goods, "Salt")
    port = press(as_gm, voyage, salt).context["port"]
    assert (port.hold.purse, port.stowage.free) == (
        round(5000 - 10 * float(salt.values["price"]), 2),
        90,
    )
    assert port.latest.startswith("She bought 10 tons of Salt at Grey Quay")
    port = press(as_gm, voyage, named(port.lots, "Salt")).context["port"]
    assert (port.hold.purse, port.lots) == (5000, [])


@pytest.mark.parametrize(("price", "tons"), [("1", 100), ("300", 16.666)])
def test_all_is_as_much_as_she_can_pay_for_and_stow(as_gm, voyage, price, tons):
    press(as_gm, voyage, named(screen(as_gm, voyage).goods, "Salt"), amount="all", price=price)
    assert state(voyage).hold.cargo[0].tons == tons


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"amount": "lots"}, "Tons: Enter a weight"),
        ({"price": ""}, "Name a price"),
        ({"amount": "90", "price": "100"}, "the purse holds 5,000 gp"),
        ({"amount": "900k", "price": "900k"}, "A purse holds at most"),
    ],
)
def test_a_refusal_stands_beside_its_row_with_what_was_typed(as_gm, voyage, typed, fault):
    page = press(as_gm, voyage, named(screen(as_gm, voyage).goods, "Salt"), **typed)
    salt = named(page.context["port"].goods, "Salt")
    assert (page.status_code, state(voyage).hold.cargo) == (422, [])
    assert fault in salt.fault
    assert typed.items() <= salt.values.items()


def test_an_old_page_changes_nothing(as_gm, voyage):
    salt, seen = named(screen(as_gm, voyage).goods, "Salt"), voyage.revision
    press(as_gm, voyage, salt)
    page = press(as_gm, voyage, salt, revision=seen)
    assert (page.status_code, page.context["port"].stowage.tons) == (409, 10)
    assert "had moved on" in page.context["port"].stray_fault
    order(voyage)
    assert state(voyage).status == "arrived"


def test_at_sea_the_screen_leads_to_the_bridge(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="none")
    order(voyage)
    assert as_gm.get(reverse("port", args=[voyage.pk])).url == voyage.get_absolute_url()
    assert post(as_gm, voyage, "port-stay")["HX-Redirect"] == voyage.get_absolute_url()
    assert voyage.day == 1


def test_it_shows_only_what_the_voyage_uses(as_gm, campaign, map):
    voyage = put_to_sea(campaign, options=Options(ports=True))
    page = as_gm.get(reverse("port", args=[voyage.pk])).content.decode()
    assert "Hire Hands" in page
    for unused in ("Purse", "Market", "Food", "Components", "Work on offer", "Talk on the quay"):
        assert unused not in page


def test_undo_takes_back_a_deal_but_never_her_arrival(as_gm, voyage):
    order(voyage)
    press(as_gm, voyage, named(screen(as_gm, voyage).chandler, "Hands"), amount="4")
    assert state(voyage).crew.hands == 34
    assert [post(as_gm, voyage, "port-undo").status_code for _ in range(2)] == [200, 422]
    assert (state(voyage).crew.hands, state(voyage).status) == (30, "arrived")


def test_the_yard_refits_and_trades_in_components(as_gm, voyage):
    order(voyage, Incident(title="Rammed", damage=Dice.parse("40")))
    port = screen(as_gm, voyage)
    assert port.refit[0].values == {"amount": "4", "price": "800"}
    assert not {"Hull", "Helm", "Sails"} & {row.name for row in port.components}
    press(as_gm, voyage, port.refit[0], amount="2", price="500")
    press(as_gm, voyage, named(port.components, "Ballista"))
    press(as_gm, voyage, hers(port.components, "Mangonel"))
    now = state(voyage)
    assert (now.day, now.ship.damage, now.hold.purse) == (2, 0, 4500)
    weapons = voyage.ship.components.filter(kind="weapon")
    assert sorted(each.name for each in weapons) == ["Ballista", "Ballista 2"]
    assert post(as_gm, voyage, "port-sell-component", component="helm", price=1).status_code == 422


def test_a_stays_deals_are_one_entry(as_gm, voyage):
    order(voyage, Buy(goods="Rum", tons=6))
    port = screen(as_gm, voyage)
    post(as_gm, voyage, "port-stay", times=1)
    press(as_gm, voyage, named(port.lots, "Rum"), price="100")
    press(as_gm, voyage, named(port.goods, "Salt"), price="10")
    press(as_gm, voyage, named(port.chandler, "Food"), amount="100")
    press(as_gm, voyage, port.other_goods, goods="Opium", amount="1", price="30", secret="on")
    post(as_gm, voyage, "port-stay", times=2)
    press(as_gm, voyage, named(port.goods, "Salt"), price="10")
    press(as_gm, voyage, named(port.chandler, "Hands"), amount="5")
    press(as_gm, voyage, named(port.components, "Ballista"))
    (stay,) = folds(PlayersLogbook(voyage).days(1, 3), "Petrel")
    assert stay.story == (
        "Three days in port. At Grey Quay she sold 6 tons of Rum at a profit, and bought 20 tons "
        "of Salt. She took on food, and five hands signed on. The yard fitted her with a new "
        "ballista."
    )
    assert stay.figures == "At Grey Quay · 35 hands aboard · food +100 · purse −190 gp"


def test_the_purse_is_never_both_heavier_and_lighter(voyage):
    order(voyage, Incident(title="Dice", gold=50))
    order(voyage, Incident(title="A fine", gold=-80))
    assert ("heavier" in story(voyage, 0), story(voyage, 0).count("lighter")) == (False, 1)


def test_prices_that_were_shown_outlast_the_archive(as_gm, voyage):
    post(as_gm, voyage, "port-show-prices")
    order(voyage)
    archive(voyage=voyage)
    assert price_book(voyage.ship.campaign_id).ports == ["Grey Quay"]


def test_a_prize_is_sold_in_harbour_and_undo_restores_her(as_gm, voyage):
    master = state(voyage).crew.holder("first_mate")
    prize = capture(voyage, hands=5, master=master, gold=70)
    order(fresh(voyage), times=2)
    before = state(voyage), state(prize)
    assert screen(as_gm, prize).prizes == []
    (row,) = screen(as_gm, voyage).prizes
    port = press(as_gm, voyage, row).context["port"]
    now, price = state(voyage), float(row.values["price"])
    assert (now.crew.hands, now.hold.purse, now.company) == (30, 5070 + price, None)
    assert now.crew.holder("first_mate").name == master.name
    assert (fresh(prize).ship.fate, port.prizes) == ("sold", [])
    assert f"Gull found a buyer, and {master.name} and five hands came aboard." in story(voyage, 2)
    (day,) = folds(PlayersLogbook(voyage).days(2, 2), "Petrel")
    assert "prize sold" in day.first.headline
    assert "parting" not in day.first.headline
    assert read_books(voyage.ship, for_gm=False)[-1].lines[-1].reason == "Sold Gull"
    assert b"She was sold at Holm" in as_gm.get(prize.get_absolute_url()).content
    undo(prize)
    assert (state(voyage), state(prize), fresh(prize).ship.fate) == (*before, "")


def test_a_prize_that_is_sold_after_she_has_arrived_can_be_imported(as_gm, gm, voyage):
    prize = capture(voyage)
    while not fresh(voyage).ended:
        order(fresh(voyage))
    assert state(prize).status == "arrived"
    press(as_gm, voyage, screen(as_gm, voyage).prizes[0])
    copy = imported(gm, file_of(voyage.ship.campaign)).campaign
    assert copy.ships.get(name="Gull").fate == "sold"


def test_a_prizes_captain_who_comes_across_is_not_a_hand(as_gm, voyage):
    taken = fit_out(campaign=voyage.ship.campaign, name="Marigold", preset="cog")
    captain = state(capture(voyage, ship=taken)).crew.holder("captain")
    press(as_gm, voyage, screen(as_gm, voyage).prizes[0])
    titles = {each.name: each.title for each in state(voyage).crew.officers}
    assert titles[captain.name] == "Former captain"


def test_a_vacant_post_can_be_filled_from_the_quay(as_gm, voyage):
    order(voyage, Appoint(post="surgeon"))
    page = as_gm.get(reverse("port", args=[voyage.pk])).text
    assert page.count("Sign one on") == 1
    assert f'"{reverse("officer-new", args=[voyage.ship_id])}?post=surgeon"' in page
