import pytest
from django.urls import reverse

from cargo.markets import quotes
from cargo.price_book import price_book
from cargo.services import set_market
from hazards.engine.commands import Buy, PortDay, Sell
from ports.prices import field_name
from tests.cargo.conftest import TRADING
from tests.voyages.sailing import order, put_to_sea
from voyages.services.undo import undo
from voyages.transfer.reading import read_export
from voyages.transfer.services import restore


def asked(voyage, port="Grey Quay"):
    return {quote.goods: quote.price for quote in quotes(voyage, port)}


def seen(campaign):
    book = price_book(campaign.pk)
    return {
        (goods, port): each.price
        for goods, row in book.rows
        for port, each in zip(book.ports, row, strict=True)
        if each
    }


@pytest.mark.slow
def test_prices_hold_for_thirty_days_from_her_coming(voyage):
    order(voyage, PortDay(), times=20)
    order(voyage)
    first = asked(voyage, "Far Skerry")
    assert first != asked(voyage)
    order(voyage, PortDay(), times=29)
    assert asked(voyage, "far skerry") == first
    order(voyage, PortDay())
    assert asked(voyage, "Far Skerry") != first
    undo(voyage=voyage, revision=voyage.revision)
    assert asked(voyage, "Far Skerry") == first


def test_a_ship_with_another_count_of_days_finds_the_same_prices(campaign, voyage):
    order(voyage, PortDay(), times=30)
    newcomer = put_to_sea(campaign, options=TRADING, seed="another")
    assert asked(newcomer) == asked(voyage)


def test_with_dates_they_run_out_on_one_day_for_every_ship(campaign):
    early, late, too_late = (
        put_to_sea(campaign, options=TRADING, start_date=700_000 + day) for day in (0, 29, 30)
    )
    assert asked(early) == asked(late) != asked(too_late)


def test_the_gm_marks_and_overrules_and_the_players_learn_only_when_shown(as_gm, campaign, voyage):
    before, url = asked(voyage), reverse("market", args=[voyage.pk])
    typed = {field_name("supply", "Rum"): "scarce", field_name("price", "Tea"): "1,200"}
    assert as_gm.post(url, typed | {"revision": voyage.revision}).status_code == 302
    assert asked(voyage) == before | {"Rum": before["Rum"] * 1.5, "Tea": 1200}
    assert seen(campaign) == {}

    showing = typed | {"revision": voyage.revision, "show": "on"}
    assert as_gm.post(f"{url}?port=Far+Skerry", showing).status_code == 422
    assert not campaign.markets.filter(name="Far Skerry").exists()
    as_gm.post(url, showing)
    assert seen(campaign) == {(goods, "Grey Quay"): it for goods, it in asked(voyage).items()}
    voyage.refresh_from_db()
    undo(voyage=voyage, revision=voyage.revision)
    assert seen(campaign) == {}


def test_the_price_book_has_their_open_deals(as_stranger, link, campaign, voyage):
    order(voyage, Buy(goods="Rum", tons=4, price=300))
    order(voyage, Buy(goods="Silk", tons=1, price=900, secret=True))
    order(voyage, Buy(goods="Tar", tons=1))
    order(voyage)
    order(voyage, Sell(goods="Rum", tons=1, price=130))
    assert seen(campaign) == {("Rum", "Grey Quay"): 75, ("Rum", "Far Skerry"): 130}
    assert "130 gp" in as_stranger.get(reverse("players-prices", args=[link.token])).text


def test_markets_and_cargo_come_through_an_export(as_gm, gm, campaign, voyage):
    marks = {"supply": {"rum": "scarce"}, "prices": {"tea": 7.5}}
    set_market(voyage=voyage, revision=voyage.revision, port="Grey Quay", show=True, **marks)
    order(voyage, Buy(goods="Silk", tons=1, price=900, secret=True, owner="Wick"))
    file = as_gm.get(f"{voyage.get_absolute_url()}export.json").getvalue()
    restored = restore(gm=gm, export=read_export(file))
    (copy,) = restored.voyages
    assert (asked(copy), seen(restored.campaign)) == (asked(voyage), seen(campaign))
    assert copy.ship.cargo == voyage.ship.cargo != []
    order(copy, Sell(goods="Silk", tons=1, price=950, secret=True, owner="Wick"))
    assert (copy.ship.cargo, copy.ship.purse) == ([], 5050)
