import re
from html import unescape

import pytest
from django.urls import reverse

from hazards.engine.commands import Incident
from tests.voyages.sailing import hazard, order, post, put_to_sea, resolve, story, whole_log
from tests.voyages.transfer.trips import file_of, imported
from voyages.exports import markdown, players_json, spreadsheet
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage

WORDS = {"headline": "The whale", "story": "It looked at <b>Wick</b>."}
MARK = "This day has changed since"


def opened(client, voyage, day):
    return client.get(reverse("day-rewrite", args=[voyage.pk, day]))


def rewrite(client, voyage, day, **words):
    typed = opened(client, voyage, day).context["form"].initial | words
    return post(client, voyage, "day-rewrite", day, dialog=True, **typed)


def test_a_rewritten_day_is_told_alike_everywhere_and_travels(as_gm, gm, link, voyage):
    for _ in range(3):
        order(voyage)
    assert rewrite(as_gm, voyage, 2, **WORDS).status_code == 204
    for url in (whole_log(voyage), link.get_absolute_url()):
        assert "<b>The whale.</b> It looked at &lt;b&gt;Wick" in as_gm.get(url).text
    for export in (markdown, players_json, spreadsheet):
        text = unescape("".join(export.write(PlayersLogbook(voyage))))
        assert all(words in text for words in WORDS.values())

    imported(gm, file_of(voyage.ship.campaign))
    copy = Voyage.objects.latest("pk")
    assert copy != voyage
    assert [story(copy, day) for day in range(4)] == [story(voyage, day) for day in range(4)]
    assert MARK not in as_gm.get(whole_log(copy)).text


def test_a_rewrite_outlasts_undo_and_is_marked_while_the_day_differs(as_gm, link, voyage):
    def page(url=None):
        return as_gm.get(url or voyage.get_absolute_url()).text

    order(voyage)
    rewrite(as_gm, voyage, 1, **WORDS)
    post(as_gm, voyage, "undo")
    assert "The whale" in page()
    assert "The whale" not in page(link.get_absolute_url())
    post(as_gm, voyage, "redo")
    assert MARK not in page()
    order(voyage, Incident(title="A reef", hands=-1))
    assert MARK in page()
    rewrite(as_gm, voyage, 1)
    assert MARK not in page()
    assert story(voyage, 1) == WORDS["story"]


def test_blank_or_unchanged_words_are_left_to_the_log(as_gm, voyage):
    own = story(voyage, 0)
    rewrite(as_gm, voyage, 0, headline="Away")
    assert list(voyage.rewrites.values_list("headline", "story")) == [("Away", "")]
    rewrite(as_gm, voyage, 0, headline="", story="")
    assert (voyage.rewrites.count(), story(voyage, 0)) == (0, own)


def test_a_stale_rewrite_does_not_erase_a_newer_one(as_gm, as_co_gm, voyage):
    mine = {it.name: it.value() for it in opened(as_gm, voyage, 0).context["form"]} | WORDS
    rewrite(as_co_gm, voyage, 0, story="Theirs.")
    response = post(as_gm, voyage, "day-rewrite", 0, dialog=True, **mine)
    assert (response.status_code, story(voyage, 0)) == (409, "Theirs.")
    for _ in range(2):
        again = post(
            as_gm, voyage, "day-rewrite", 0, dialog=True, **response.context["form"].data.dict()
        )
        assert (again.status_code, story(voyage, 0)) == (204, WORDS["story"])


def test_the_gm_starts_from_words_that_hold_no_secret(as_gm, campaign):
    voyage = put_to_sea(campaign, rules="open-muster", hide_dcs=True, hide_quality=True)
    order(voyage, hazard("conflict", 20))
    resolve(voyage, 1)
    start = opened(as_gm, voyage, 1).context["form"].initial["story"]
    assert start == story(voyage, 1, PlayersLogbook)
    assert not re.search(r"\d", start)


@pytest.mark.parametrize("day", [1, 10**12])
def test_a_day_that_has_not_been_sailed_cannot_be_rewritten(as_gm, voyage, day):
    assert opened(as_gm, voyage, day).status_code == 404
    assert post(as_gm, voyage, "day-rewrite", day, dialog=True, **WORDS).status_code in (404, 422)
    assert not voyage.rewrites.exists()


@pytest.mark.parametrize("words", ["rewrite", "note", "entry"])
def test_every_button_on_an_undone_day_opens(as_gm, voyage, words):
    order(voyage)
    if words == "rewrite":
        rewrite(as_gm, voyage, 1, **WORDS)
    else:
        voyage.notes.create(day=1, kind="public" if words == "note" else "entry", text="Wet.")
    post(as_gm, voyage, "undo")
    links = re.findall(r'href="([^"]*/days/1/[^"]*)"', as_gm.get(voyage.get_absolute_url()).text)
    assert {as_gm.get(link).status_code for link in links} == {200}
