"""Sums, weights and names as a GM types them into the forms."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from cargo import services
from cargo.manifest import lot_key
from cargo.markets import quotes
from cargo.models import Market
from cargo.price_book import price_book
from hazards.engine.cargo import Lot
from hazards.engine.commands import Buy, Sell
from hazards.engine.dice import Dice, DiceError
from hazards.engine.rules import cargo
from hazards.engine.ship import Hold
from ports.prices import field_name
from ships.models import Ship
from ships.services import fit_out
from tests.campaigns.worlds import TIDAL
from tests.cargo.conftest import TRADING
from tests.voyages.sailing import order, post, put_to_sea, state
from voyages.models import Voyage


def filled(page):
    """What a browser would send of the page's main form, left alone."""
    form = BeautifulSoup(page.text, "html.parser").select_one("[name=opened]").find_parent("form")
    sent = {
        box["name"]: box.get("value", "on" if box.get("type") == "checkbox" else "")
        for box in form.select("input[name]")
        if box.get("type") not in ("checkbox", "radio") or box.has_attr("checked")
    }
    for menu in form.select("select"):
        sent[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
    return sent


def save(client, url, **typed):
    return client.post(url, filled(client.get(url)) | typed)


@pytest.fixture
def ship(campaign):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    Ship.objects.update(purse=200, food=100, wages_owed=30)
    ship.refresh_from_db()
    return ship


def test_signed_figures_change_her_totals_but_set_her_quality(as_gm, ship):
    typed = {"purse": "+50", "food": "-20", "hands": "+2", "wages_owed": "−5 gp", "quality": "+2"}
    hands = ship.crew.hands
    assert save(as_gm, reverse("ship-edit", args=[ship.pk]), **typed).status_code == 302
    now = Ship.objects.get()
    assert (now.purse, now.food, now.wages_owed) == (250, 80, 25)
    assert (now.crew.hands, now.crew.quality) == (hands + 2, 2)


def test_a_signed_figure_changes_hp_that_are_shown_as_whole(as_gm, ship):
    sails = ship.components.get(kind="sails")
    save(as_gm, reverse("component", args=[ship.pk, sails.pk]), hp="-30", pace="+10")
    now = ship.components.get(kind="sails")
    assert (now.hp, now.pace) == (sails.max_hp - 30, sails.pace + 10)


def test_a_signed_figure_changes_what_she_sets_out_with(as_gm, ship):
    url = reverse("voyage-new", args=[ship.pk])
    save(as_gm, url, stores="on", wages="on", pay_wages="", purse="+2k", food="+50")
    hold = state(Voyage.objects.get()).hold
    assert (hold.purse, hold.food) == (2200, 150)


def test_an_old_set_out_form_keeps_a_newer_purse(as_gm, ship):
    url = reverse("voyage-new", args=[ship.pk])
    old = filled(as_gm.get(url)) | {"cargo": "on"}
    Ship.objects.update(purse=900)
    clash = as_gm.post(url, old | {"purse": "300"})
    assert clash.status_code == 409
    assert "This has since become 900." in clash.text
    as_gm.post(url, old)
    assert state(Voyage.objects.get()).hold.purse == 900


def test_an_old_set_out_form_is_brought_up_to_where_and_when_she_is(as_gm, campaign, ship):
    campaign.calendar = TIDAL.model_dump(mode="json")
    campaign.save()
    url = reverse("voyage-new", args=[ship.pk])
    old = filled(as_gm.get(url))
    order(put_to_sea(campaign, ship=ship, miles=50, start_date=1000))
    told = as_gm.post(url, old)
    assert told.status_code == 409
    as_gm.post(url, filled(told))
    second = ship.voyages.last()
    assert (second.origin, second.start_date) == ("Far Skerry", 1001)


def test_an_old_market_form_keeps_a_newer_price(as_gm, voyage):
    url = reverse("market", args=[voyage.pk])
    old = filled(as_gm.get(url))
    save(as_gm, url, **{field_name("price", "Rum"): "12 gp 5 sp"})
    as_gm.post(url, old | {field_name("price", "Silk"): "2k"})
    assert Market.objects.get().prices == {"rum": 12.5, "silk": 2000}


def test_a_lot_is_corrected_by_a_signed_weight(as_gm, voyage):
    order(voyage, Buy(goods="Rum", tons=3, price=10))
    url = f"{reverse('lot', args=[voyage.ship_id])}?key={lot_key(Lot('Rum', 1))}"
    save(as_gm, url, tons="-500 lb")
    assert state(voyage).hold.cargo == [Lot("Rum", 2.75, 10)]


def test_a_deal_takes_weights_sums_and_parts(as_gm, voyage):
    post(as_gm, voyage, "cargo-deal", dialog=True, deal="buy", goods="Rum", tons="1½", price="1k")
    sale = {"deal": "sell", "lot": lot_key(Lot("Rum", 1)), "tons": "50%", "price": "12 gp 5 sp"}
    post(as_gm, voyage, "cargo-deal", dialog=True, **sale)
    assert (state(voyage).hold.cargo, state(voyage).hold.purse) == ([Lot("Rum", 0.75, 500)], 4012.5)


@pytest.mark.parametrize(("amount", "left"), [("50%", 2500), ("all", 0)])
def test_a_part_of_the_purse_is_shared_out(as_gm, voyage, amount, left):
    share = {f"share-{state(voyage).crew.officers[0].id}": "1/2"}
    post(as_gm, voyage, "share-out", dialog=True, amount=amount, **share)
    assert state(voyage).hold.purse == left


@pytest.mark.parametrize(("gold", "left"), [("-10%", 4500), ("-5 pp", 4950), ("all", 5000)])
def test_an_incident_takes_a_part_only_if_told_which_way(as_gm, voyage, gold, left):
    post(as_gm, voyage, "order-incident", dialog=True, headline="A toll", gold=gold)
    assert state(voyage).hold.purse == left


def test_several_dice_are_added_up():
    assert Dice.parse("3d6+2").read("3 + 4+5") == 12
    for dice, typed in (("d20", "11+4"), ("2d6+3", "3+4+3"), ("2d6", "7+1")):
        with pytest.raises(DiceError):
            Dice.parse(dice).read(typed)


def test_goods_are_one_whatever_their_apostrophe(voyage):
    order(voyage, Buy(goods="Sailor's rum", tons=2, price=20))
    order(voyage, Buy(goods="Sailor’s rum", tons=2, price=20))
    order(voyage, Sell(goods="sailor’s rum", tons=3, price=60))
    assert state(voyage).hold.cargo == [Lot("Sailor's rum", 1, 10)]
    assert len(price_book(voyage.ship.campaign_id).rows) == 1


def test_an_older_hold_keeps_a_lot_of_each_spelling_within_reach():
    straight = Lot("Sailor's rum", 2)
    curly = replace(straight, goods="Sailor’s rum", tons=5)
    hold = Hold(cargo=[straight, curly])
    cargo.unload(hold, curly)
    assert hold.cargo == [straight]


def test_a_market_is_one_whatever_its_apostrophe(campaign):
    voyage = put_to_sea(campaign, options=TRADING, origin="Sailor’s Rest")
    for port, price in (("Sailor’s Rest", 5), ("Sailor's Rest", 7)):
        services.store_market(campaign=campaign, port=port, supply={}, prices={"rum": price})
    assert Market.objects.get().prices == {"rum": 7}
    found = quotes(voyage, "Sailor's Rest")
    assert found == quotes(voyage, "Sailor’s Rest")
    # As the last release threw them.
    assert [each.suggested for each in found[:3]] == [37.5, 230.0, 142.5]
