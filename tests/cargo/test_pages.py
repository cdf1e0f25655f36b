import pytest
from django.urls import reverse

from cargo.manifest import lot_key
from cargo.markets import quotes
from hazards.engine.cargo import Lot
from hazards.engine.commands import Buy, SetOptions, ShareOut
from ships import queries as ships
from ships.services import officer_link
from tests.cargo.conftest import TRADING
from tests.voyages.sailing import hazard, order, pending, post, put_to_sea, resolve, state
from voyages.services.undo import undo

RUM = lot_key(Lot("Rum", 1))


@pytest.fixture
def laden(voyage):
    order(voyage, Buy(goods="Rum", tons=10, price=1000))
    return voyage


def deal(client, voyage, route="cargo-deal", **typed):
    return post(client, voyage, route, dialog=True, **typed)


def test_a_blank_price_is_the_markets(as_gm, voyage):
    (sugar,) = [each.price for each in quotes(voyage, "Grey Quay") if each.goods == "Sugar"]
    assert deal(as_gm, voyage, deal="buy", goods=" sugar", tons="40").status_code == 204
    assert state(voyage).hold.cargo == [Lot("Sugar", 40, 40 * sugar)]


def test_the_reckoning_shows_a_sale_before_it_is_made(as_gm, laden):
    text = deal(as_gm, laden, "cargo-reckoning", deal="sell", lot=RUM, tons="4", each="150").text
    assert all(each in text for each in ("600 gp", "200 gp", "4,600 gp", "94 tons"))
    assert state(laden).hold.purse == 4000


@pytest.mark.parametrize(
    ("route", "typed", "field", "words"),
    [
        (
            "cargo-deal",
            {"deal": "buy", "goods": "Tea", "tons": "2", "each": "2001"},
            "each",
            "purse holds",
        ),
        ("cargo-deal", {"deal": "buy", "goods": "Silk", "tons": "90"}, "price", "purse holds"),
        ("cargo-deal", {"deal": "buy", "goods": "Gems", "tons": "1"}, "each", "Name one"),
        ("cargo-deal", {"deal": "plunder", "goods": "Tea"}, "tons", "how many"),
        ("cargo-deal", {"deal": "sell", "lot": RUM, "tons": "11"}, "tons", "only 10 tons"),
        (
            "cargo-deal",
            {"deal": "sell", "lot": RUM, "each": "1", "price": "2"},
            "price",
            "not both",
        ),
        ("cargo-deal", {"deal": "jettison", "lot": "gone"}, "lot", "no longer aboard"),
        ("share-out", {"amount": "4001", "hand_share": "1"}, "amount", "purse holds"),
        ("share-out", {"amount": "10"}, "hand_share", "Give somebody a share"),
    ],
)
def test_bad_input_is_told_beside_its_field(as_gm, laden, route, typed, field, words):
    before, response = state(laden), deal(as_gm, laden, route, **typed)
    assert words in response.context["form"].errors[field][0]
    assert (response.status_code, state(laden)) == (422, before)


def test_cargo_can_go_over_the_side_in_the_middle_of_a_check(as_gm, laden):
    order(laden, hazard("fog"))
    assert deal(as_gm, laden, deal="jettison", lot=RUM, each="a hidden slip").status_code == 204
    assert pending(laden).played.state.hold.cargo == []
    resolve(laden, 20)
    assert laden.ship.cargo == []


def test_cargo_stays_aboard_through_an_edit_and_between_voyages(as_gm, campaign, laden):
    order(laden)
    url = reverse("ship-edit", args=[laden.ship_id])
    form = as_gm.get(url).context["form"]
    typed = {it.name: it.value() for it in form if it.value() is not None} | {"cargo_tons": "9"}
    assert as_gm.post(url, typed).status_code == 302
    second = put_to_sea(campaign, ship=laden.ship, options=TRADING)
    order(second)
    assert (state(second).hold.cargo, state(second).route.sailed) == ([Lot("Rum", 10, 1000)], 60)


def test_a_voyage_that_takes_up_cargo_learns_her_room(campaign):
    voyage = put_to_sea(campaign)
    order(voyage, SetOptions(options=TRADING))
    order(voyage, Buy(goods="Iron", tons=101))
    order(voyage)
    assert state(voyage).route.sailed == 60


def test_a_lot_is_corrected_with_an_undo(as_gm, laden):
    url = reverse("lot", args=[laden.ship_id]) + f"?key={RUM}"
    typed = {"revision": laden.ship.revision, "goods": "Rum", "tons": "8", "secret": "on"}
    assert as_gm.post(url, typed | {"revision": 0}).status_code == 409
    as_gm.post(url, typed)
    laden.refresh_from_db()
    assert state(laden).hold.cargo == [Lot("Rum", 8, secret=True)]
    undo(voyage=laden, revision=laden.revision)
    assert ships.cargo(laden.ship) == [Lot("Rum", 10, 1000)]
    as_gm.post(url, {"revision": laden.ship.revision, "remove": "on"})
    assert (state(laden).hold.cargo, state(laden).hold.purse) == ([], 4000)


def test_the_articles_are_remembered_and_a_player_sees_their_total(
    as_gm, as_stranger, campaign, voyage
):
    articles = ShareOut(amount=100, shares={"captain": 5, "cook": 0}, hand_share=0.5)
    order(voyage, articles)
    order(voyage)
    second = put_to_sea(campaign, ship=voyage.ship, options=TRADING)
    initial = as_gm.get(reverse("share-out", args=[second.pk])).context["form"].initial
    assert [initial[it] for it in ("share-captain", "share-cook", "hand_share")] == [5, 0, 0.5]
    order(second, articles)
    link = officer_link(officer=second.ship.officers.get(key="captain"))
    assert "come to <b>50 gp</b>" in as_stranger.get(link.get_absolute_url()).text


def test_a_fight_brings_loot_and_its_gold_goes_in_the_books(as_gm, laden):
    typed = {"headline": "Took the Gull", "gold": "50", "each_loot_1": "rum"}
    assert "each_tons_1" in deal(as_gm, laden, "order-incident", **typed).context["form"].errors
    deal(as_gm, laden, "order-incident", **typed, each_tons_1="5")
    assert state(laden).hold.cargo == [Lot("Rum", 15, 1000)]
    assert "Took the Gull" in as_gm.get(reverse("ship-books", args=[laden.ship_id])).text
