"""Chapters in the story and the exports, and the players' way back in."""

import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from hazards.engine.commands import CallOff
from tests.recaps.sessions import end, publish, sail
from tests.voyages.sailing import order, put_to_sea
from voyages.exports.pdf import fingerprint, typeset
from voyages.services.notes import write_notes
from voyages.services.undo import undo


@pytest.fixture
def chapters(campaign, voyage):
    """Days 0 to 3 are published, 4 and 5 are not, and day 6 is in no chapter."""
    sail(voyage, 3)
    first = publish(end(campaign), title="<Fair> winds")
    sail(voyage, 2)
    second = publish(end(campaign), title="Kraken", published=False)
    sail(voyage, 1)
    return first, second


@pytest.fixture
def base(link, voyage):
    return reverse("players-voyage", args=[link.token, voyage.pk])


def headings(response):
    return re.findall(r"Chapter \d|Since then", response.getvalue().decode())


@pytest.mark.parametrize("tail", ["export.md", "export.html", "export.foundry.json"])
def test_chapters_head_the_reading_exports(as_gm, as_stranger, voyage, base, chapters, tail):
    own = as_gm.get(voyage.get_absolute_url() + tail)
    assert headings(own) == ["Chapter 1", "Chapter 2", "Since then"]
    assert headings(as_stranger.get(base + tail)) == ["Chapter 1", "Since then"]


@pytest.mark.slow
def test_a_new_title_gives_a_new_pdf(voyage, chapters):
    before = fingerprint(voyage, for_gm=False), typeset(voyage.pk, for_gm=False)
    publish(chapters[0], title="Foul winds")
    assert fingerprint(voyage, for_gm=False) != before[0]
    assert typeset(voyage.pk, for_gm=False) != before[1]


def test_the_gm_reads_the_story_backwards_and_is_told_of_undone_days(as_gm, voyage, chapters):
    url = reverse("ship-story", args=[voyage.ship_id])
    assert headings(as_gm.get(url)) == ["Since then", "Chapter 2", "Chapter 1"]
    assert "since undone" not in as_gm.get(url).text
    for _ in range(2):
        undo(voyage=voyage, revision=voyage.revision)
    assert as_gm.get(url).text.count("since undone") == 1


def test_players_read_her_story_from_its_start(as_stranger, campaign, voyage, base, chapters):
    order(voyage, CallOff())
    later = put_to_sea(campaign, ship=voyage.ship)
    sail(later, 1)
    page = as_stranger.get(f"{base}story/")
    days = re.findall(r'id="voyage-(\d+)-day-(\d+)"', page.text)
    expected = [(voyage.pk, day) for day in range(7)] + [(later.pk, 0), (later.pk, 1)]
    assert [(int(pk), int(day)) for pk, day in days] == expected
    assert "Chapter 1: &lt;Fair&gt; winds" in page.text


def test_players_search_finds_no_secret_even_after_the_gms_does(as_gm, as_stranger, voyage, base):
    write_notes(voyage=voyage, day=0, texts={"gm": ("", "A kraken"), "public": ("", "A whale")})
    gms = as_gm.get(reverse("ship-story", args=[voyage.ship_id]) + "?q=kraken")
    assert "Found on 1 day" in gms.text
    assert "No day has all" in as_stranger.get(f"{base}story/?q=kraken").text
    assert "<mark>whale</mark>" in as_stranger.get(f"{base}story/?q=WHALE").text


def test_previously_is_the_last_published_recap_at_a_fixed_cost(
    as_stranger, campaign, voyage, base, chapters
):
    def opened():
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            page = as_stranger.get(base)
        return headings(page), sum("recaps_" in query["sql"] for query in queries)

    assert opened() == (["Chapter 1"], 1)
    publish(end(campaign))
    assert opened() == (["Chapter 3"], 1)


def test_the_story_so_far_has_the_published_recaps_in_order_with_their_charts(
    as_stranger, campaign, link, base, chapters, monkeypatch
):
    publish(end(campaign), recap="A whale.")
    url = reverse("players-recaps", args=[link.token])
    assert f'"{url}">The story so far' in as_stranger.get(base).text
    page = as_stranger.get(url)
    assert headings(page) == ["Chapter 1", "Chapter 3"]
    assert re.findall(r"(\d)/way.svg", page.text) == ["1", "3"]

    for module in ("views.reading", "templatetags.recaps"):
        monkeypatch.setattr(f"recaps.{module}.RECAPS_A_PAGE", 1)
    assert "?page=2#chapter-3" in as_stranger.get(f"{base}story/?q=whale").text
    assert "A whale." in as_stranger.get(url, {"page": 2}).text
