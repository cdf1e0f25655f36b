"""A secret lot changes no byte that players get, but for the purse and her speed."""

from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from campaigns.models import Campaign
from cargo.services import correct_lot, set_market
from hazards.engine.cargo import Lot
from hazards.engine.commands import Buy, Sell
from tests.voyages.sailing import order, post, state
from voyages.models import Voyage
from voyages.services.undo import redo, undo

EXPORTS = ["export.md", "export.csv", "export.json", "export.html", "export.foundry.json"]
PAGES = ["", "books/", "books.csv", "rules/", *EXPORTS]


def seen_after(client, link, voyage, secret_doings):
    with transaction.atomic():
        voyage = Voyage.objects.get(pk=voyage.pk)
        order(voyage, Buy(goods="Rum", tons=10, price=800))
        secret_doings(voyage)
        order(voyage, Sell(goods="Rum", tons=4, price=500))
        order(voyage)
        cache.clear()
        base = reverse("players-voyage", args=[link.token, voyage.pk])
        urls = [*(base + page for page in PAGES), reverse("players-prices", args=[link.token])]
        responses = {url: client.get(url, headers={"HX-Request": "true"}) for url in urls}
        assert {each.status_code for each in responses.values()} == {200}
        found = {url: each.getvalue().decode() for url, each in responses.items()}
        found["counter"] = Campaign.objects.get().player_changes
        transaction.set_rollback(True)
    return found


def test_one_that_moves_no_coin_cannot_be_told_from_none(as_stranger, link, voyage):
    def smuggle(voyage):
        order(voyage, Buy(goods="Rum", tons=30, secret=True))
        order(voyage, Sell(goods="Rum", tons=1, secret=True))
        undo(voyage=voyage, revision=voyage.revision)
        redo(voyage=voyage, revision=voyage.revision)
        marks = {"supply": {"rum": "scarce"}, "prices": {"tea": 1}}
        set_market(voyage=voyage, revision=voyage.revision, port="Grey Quay", **marks)
        idol = Lot("Idol", 1, 900, "Wick", secret=True)
        correct_lot(ship=voyage.ship, revision=voyage.ship.revision, was=None, now=idol)
        voyage.refresh_from_db()

    assert seen_after(as_stranger, link, voyage, smuggle) == seen_after(
        as_stranger, link, voyage, lambda voyage: None
    )


def test_of_one_that_is_paid_for_they_see_only_the_sum(as_stranger, link, voyage):
    def buying(**lot):
        deal = Buy(price=250, secret=True, **lot)
        return seen_after(as_stranger, link, voyage, lambda voyage: order(voyage, deal))

    seen = buying(goods="Rum", tons=1)
    assert seen == buying(goods="Poison", tons=60, owner="Wick")
    books = reverse("players-books-csv", args=[link.token, voyage.pk])
    assert "Sundries,,250.00" in seen[books]


def test_revealing_one_wakes_their_pages(campaign, voyage):
    order(voyage, Buy(goods="Rum", tons=3, secret=True))
    before = Campaign.objects.get().player_changes
    lots = {"was": Lot("Rum", 3, secret=True), "now": Lot("Rum", 3)}
    correct_lot(ship=voyage.ship, revision=voyage.ship.revision, **lots)
    assert Campaign.objects.get().player_changes == before + 1


def test_loot_from_a_fight_can_be_secret(as_gm, as_stranger, link, voyage):
    def fight(**loot):
        typed = {"headline": "Took the Gull", **loot}
        return lambda voyage: post(as_gm, voyage, "order-incident", dialog=True, **typed)

    idol = fight(each_loot_1="Idol", each_tons_1="2", each_secret_1="on")
    assert seen_after(as_stranger, link, voyage, idol) == seen_after(
        as_stranger, link, voyage, fight()
    )
    idol(voyage)
    assert state(voyage).hold.cargo == [Lot("Idol", 2, secret=True)]
