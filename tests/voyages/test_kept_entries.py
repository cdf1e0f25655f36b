"""A day of the log is drawn once and kept, and no reader is given a copy that is not theirs."""

from django.core.cache import cache
from django.urls import reverse

from campaigns.services import set_measures
from hazards.engine.commands import Incident
from tests.voyages.sailing import hazard, order, post, put_to_sea, resolve, whole_log

ENTRY = "voyages/log/_entry.html"


def entries(response):
    return [
        part.split("</article>")[0] for part in response.text.split('<article class="entry')[1:]
    ]


def test_only_the_new_day_is_drawn(as_gm, voyage):
    def drawn():
        return [each.name for each in as_gm.get(whole_log(voyage)).templates].count(ENTRY)

    order(voyage)
    order(voyage)
    assert drawn() == 3
    assert drawn() == 0
    order(voyage)
    assert drawn() == 1


def test_a_kept_day_reads_as_a_fresh_one_after_any_change(as_gm, campaign, link, voyage):
    twin = put_to_sea(campaign)
    players = reverse("players-voyage", args=[link.token, voyage.pk])
    urls = [whole_log(voyage), players, whole_log(twin)]
    changes = [
        lambda: (order(voyage), order(twin)),
        lambda: (order(voyage, hazard("storm")), resolve(voyage, 10)),
        lambda: order(voyage, Incident(title="A reef", hands=-1)),
        lambda: post(as_gm, voyage, "undo"),
        lambda: set_measures(campaign=campaign, unit="leagues", coin="crowns", one_coin="crown"),
    ]

    def fresh(url):
        cache.clear()
        return entries(as_gm.get(url))

    for change in changes:
        for url in urls:
            as_gm.get(url)
        change()
        kept = [entries(as_gm.get(url)) for url in urls]
        assert all(kept)
        assert kept == [fresh(url) for url in urls]
