import json
from dataclasses import replace

from django.urls import reverse

from cargo.services import correct_lot, store_market
from charts.models import Place
from hazards.engine.commands import Buy, PortDay, Sell
from ships.queries import cargo
from tests.cargo.conftest import TRADING
from tests.cargo.test_markets import asked, seen
from tests.recaps.test_hiding import published, read
from tests.voyages.sailing import order, put_to_sea
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.models import Voyage
from voyages.services.places import save_place
from voyages.services.undo import undo


def test_with_no_calendar_two_ships_in_one_port_see_one_price(gm, campaign, voyage):
    first = asked(voyage)
    order(voyage, PortDay(), times=29)
    newcomer = put_to_sea(campaign, options=TRADING)
    for each in (voyage, newcomer):
        order(each, PortDay())
    second = asked(voyage)
    assert asked(newcomer) == second != first

    # Before the clock she counted her own thirty days, and an export of that time keeps her price.
    old = content(campaign) | {"version": 2}
    for each in old["voyages"]:
        del each["start_day"], each["days_off_clock"]
    old["voyages"][0]["steps"].pop()
    copies = imported(gm, json.dumps(old).encode()).voyages
    order(copies[1], PortDay())
    assert [each.clock_day - copies[0].start_day for each in copies] == [29, 30]
    assert asked(copies[1]) == first


def test_an_import_keeps_the_order_of_the_price_book(gm, campaign, voyage):
    order(
        put_to_sea(campaign, options=TRADING, loaded={"purse": 9}),
        Buy(goods="Rum", tons=1, price=9),
    )
    order(voyage, PortDay())
    order(voyage, Buy(goods="Rum", tons=1, price=70))
    copy = imported(gm, file_of(campaign)).campaign
    assert seen(copy) == seen(campaign) == {("Rum", "Grey Quay"): 70}


def port(voyage, name, place=None):
    frame = voyage.frame()
    known = {"kind": Place.Kind.PORT, "knowledge": Place.Knowledge.KNOWN}
    return save_place(map=frame.map, place=place, name=name, spot=(frame.x, frame.y), **known)


def test_a_renamed_port_keeps_its_market_its_dice_and_its_column(as_gm, campaign, voyage):
    place = port(voyage, "Grey Quay")
    store_market(campaign=campaign, port="Grey Quay", supply={"rum": "scarce"}, prices={})
    order(voyage, Buy(goods="Rum", tons=1, price=70))
    before = asked(voyage)
    port(voyage, "Port Royal", place)
    assert asked(voyage, "Port Royal") == before
    page = as_gm.get(reverse("market", args=[voyage.pk])).context
    assert (page["port"], page["is_ashore"]) == ("Port Royal", True)
    assert page["ports"] == ["Far Skerry", "Port Royal"]
    newcomer = put_to_sea(campaign, origin="Port Royal", options=TRADING, loaded={"purse": 9})
    order(newcomer, Buy(goods="Rum", tons=1, price=9))
    assert seen(campaign) == {("Rum", "Port Royal"): 9}


def test_so_does_one_that_no_ship_has_seen(campaign, voyage):
    place = port(voyage, "Tarn")
    store_market(campaign=campaign, port="Tarn", supply={}, prices={"tea": 7})
    before = asked(voyage, "Tarn")
    port(voyage, "Mere", place)
    assert asked(voyage, "Mere") == before


def tick(voyage, secret):
    voyage.ship.refresh_from_db()
    [lot] = cargo(voyage.ship)
    correct_lot(ship=voyage.ship, revision=None, was=lot, now=replace(lot, secret=secret))
    voyage.refresh_from_db()


def test_a_lot_that_is_made_secret_leaves_all_that_players_read(
    as_gm, as_stranger, link, campaign, voyage
):
    order(voyage, Buy(goods="Opium", tons=5, price=500))
    order(voyage)
    published(as_gm, campaign)
    later = put_to_sea(campaign, ship=voyage.ship, options=TRADING)

    def told():
        pages = [reverse("players-prices", args=[link.token])] + [
            reverse(name, args=[link.token, voyage.pk])
            for name in ("players-books-csv", "players-export-md", "players-export-json")
        ]
        texts = [as_stranger.get(url).getvalue().decode() for url in pages]
        return ["Opium" in text for text in (*texts, read(campaign))]

    assert told() == [True] * 5
    tick(later, True)
    assert told() == [False] * 5
    tick(later, False)
    assert told() == [True] * 5
    undo(voyage=later, revision=later.revision)
    order(Voyage.objects.get(pk=later.pk), Sell(goods="Opium", tons=5, price=9, secret=True))
    assert told() == [False] * 5


def test_an_earlier_lot_of_the_same_goods_stays_in_the_open(campaign, voyage):
    order(voyage, Buy(goods="Rum", tons=1, price=70))
    order(voyage, Sell(goods="Rum", tons=1, price=80))
    order(voyage, Buy(goods="Rum", tons=1, price=90))
    tick(voyage, True)
    assert seen(campaign) == {("Rum", "Grey Quay"): 80}
