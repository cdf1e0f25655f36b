"""The rules of the hold, markets and shares. tests/scenarios/cargo.json has the worked cases."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from common.refusals import Refusal
from hazards.engine.cargo import MOST_LOTS, Lot
from hazards.engine.commands import Buy, Sell, ShareOut
from hazards.engine.faults import FaultyFile
from hazards.engine.limits import GOLD
from hazards.engine.packs import built_in, pack_data, pack_from
from hazards.engine.rules.markets import suggested_prices
from hazards.engine.sheet import Room
from tests.hazards.table import Table

STANDARD = built_in("standard")


def trader(*lots, purse=1000, pack="standard"):
    table = Table(pack, cargo=True)
    table.state.room = Room(20, 100)
    table.state.hold = replace(table.state.hold, purse=purse, cargo=list(lots))
    return table


def test_a_sale_is_reckoned_against_the_average_cost():
    table = trader().order(Buy(goods="Salt fish", tons=10, price=100))
    table.order(Buy(goods="SALTFISH", tons=30, price=500))
    table.order(Sell(goods="salt  fish", tons=10, price=400))
    assert table.events[0].profit == 250
    assert table.state.hold.cargo == [Lot("Salt fish", 30, 450)]


def test_another_owner_or_a_secret_makes_another_lot():
    table = trader(Lot("Rum", 1), Lot("Rum", 2, owner="Wick"), Lot("Rum", 3, secret=True))
    table.order(Sell(goods="Rum", tons=2, owner="wick"))
    assert table.state.hold.cargo == [Lot("Rum", 1), Lot("Rum", 3, secret=True)]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Buy(goods="Rum", tons=1, price=1000.01), "the purse holds 1,000 gp"),
        (Sell(goods="Rum", tons=5.001), "only 5 tons of Rum"),
        (Sell(goods="Tea", tons=1), "carries no Tea"),
        (Sell(goods="Rum", tons=1, price=GOLD), "A purse holds at most"),
        (ShareOut(amount=1000.01), "the purse holds 1,000 gp"),
        (ShareOut(amount=10, hand_share=0, shares={"captain": 0}), "Give somebody a share"),
        (ShareOut(amount=10, shares={"parrot": 1}), "Nobody aboard has the id “parrot”"),
        (ShareOut(amount=0.01), "too little"),
    ],
)
def test_what_is_refused(order, words):
    with pytest.raises(Refusal, match=words):
        trader(Lot("Rum", 5)).order(order)


def test_a_hold_has_a_limit_of_lots():
    table = trader(*(Lot(f"Crate {n}", 1) for n in range(MOST_LOTS)))
    table.order(Buy(goods="crate 0", tons=1))
    with pytest.raises(Refusal, match=f"at most {MOST_LOTS} lots"):
        table.order(Buy(goods="Rum", tons=1))


def test_with_the_switch_off_cargo_weighs_nothing_and_cannot_be_dealt_in():
    table = trader(Lot("Iron", 500))
    assert table.quiet_day().run == 60
    table.state.options = replace(table.state.options, cargo=False)
    assert table.quiet_day().run == 120
    with pytest.raises(Refusal, match="switched off"):
        table.order(Sell(goods="Iron", tons=1))


def test_a_house_rule_can_cost_a_share_of_every_lot():
    data = pack_data(STANDARD)
    data["hazards"]["fog"]["results"]["total_failure"]["effects"] = [
        {"effect": "lose_cargo", "percent": 25}
    ]
    table = trader(Lot("Rum", 10, 100), Lot("Tea", 2, secret=True), pack=pack_from(data))
    table.face("fog", 15, table.passing("fog", 0))
    assert table.state.hold.cargo == [Lot("Rum", 7.5, 75), Lot("Tea", 1.5, secret=True)]


@pytest.mark.parametrize(("amount", "quality"), [(599.99, 4), (600, 5)])
def test_ten_days_wages_for_each_hand_raise_quality(amount, quality):
    assert trader().order(ShareOut(amount=amount)).quality == quality


@seed(13)
@given(
    st.integers(10_000, 10**11),
    st.dictionaries(st.sampled_from(list(STANDARD.posts)), st.integers(0, 500)),
    st.integers(1, 300),
)
def test_no_share_makes_or_loses_a_coin(hundredths, shares, hand_share):
    table = trader(purse=hundredths / 100)
    in_shares = {id: number / 100 for id, number in shares.items()}
    table.order(ShareOut(amount=hundredths / 100, shares=in_shares, hand_share=hand_share / 100))
    shared, paid = table.events[0], [it for it in table.events if it.kind == "share_paid"]
    sums = [*[shared.a_hand] * shared.hands, *(it.amount for it in paid), table.state.hold.purse]
    assert sum(Decimal(str(each)) for each in sums) * 100 == hundredths
    all_shares = sum(shares.values()) + 30 * hand_share
    for each in paid:
        assert round(each.amount * 100) == hundredths * shares[each.person] // all_shares


def test_a_market_asks_from_75_to_125_percent_in_steps_of_five():
    asked = {suggested_prices(STANDARD, str(n), {})["Rum"] for n in range(250)}
    assert asked == set(range(75, 126, 5))


def test_supply_moves_the_same_throw():
    usual = suggested_prices(STANDARD, "a", {})
    marked = suggested_prices(STANDARD, "a", {"rum": "plentiful", "saltfish": "scarce"})
    moved = {"Rum": usual["Rum"] * 0.6, "Salt fish": usual["Salt fish"] * 1.5}
    assert marked == pytest.approx(usual | moved, abs=0.006)


def test_a_pack_cannot_list_goods_twice():
    goods = [{"name": "Salt fish", "price": 1}, {"name": "SaltFish", "price": 2}]
    with pytest.raises(FaultyFile, match="listed twice"):
        pack_from({"extends": "standard", "name": "Ours", "cargo": {"goods": goods}})
