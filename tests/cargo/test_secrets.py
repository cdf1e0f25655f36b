"""A secret lot changes no byte that players get, but for the purse and her speed."""

from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from campaigns.models import Campaign
from hazards.engine.commands import Buy, Sell
from tests.voyages.sailing import order
from voyages.models import Voyage

PAGES = ["", "books/", "books.csv", "rules/", "export.md", "export.csv", "export.json"]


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


def test_of_one_that_is_paid_for_they_see_only_the_sum(as_stranger, link, voyage):
    def buying(**lot):
        deal = Buy(price=250, secret=True, **lot)
        return seen_after(as_stranger, link, voyage, lambda voyage: order(voyage, deal))

    seen = buying(goods="Rum", tons=1)
    assert seen == buying(goods="Poison", tons=60, owner="Wick")
    books = reverse("players-books-csv", args=[link.token, voyage.pk])
    assert "Sundries,,250.00" in seen[books]
