"""The reading exports print the notes on places, each for whoever may read it."""

import pytest

from tests.places.charting import add, change
from tests.voyages.exports.files import gm_url, players_url, read
from voyages.exports.pdf import fingerprint
from voyages.services.maps import show_map

NOTES = ["Sweet water", "Cursed", "Smoke by night", "Wreckers"]


@pytest.fixture
def gull_rock(map):
    add(map, "Far Skerry", (300, 100), knowledge="rumoured", note=NOTES[2], secret=NOTES[3])
    return add(map, knowledge="known", note="Sweet *water*", secret=NOTES[1])


def notes_in(text):
    bare = text.replace("*", "").replace("<em>", "")
    return [note for note in NOTES if note in bare]


@pytest.mark.parametrize("kind", ["md", "html", "foundry.json", "pdf"])
def test_each_copy_has_the_notes_that_its_reader_may_see(as_gm, map, voyage, gull_rock, kind):
    assert notes_in(read(as_gm, gm_url(voyage, kind))) == NOTES
    assert notes_in(read(as_gm, players_url(voyage, kind))) == ["Sweet water"]
    show_map(map=map, shown="none")
    assert "Places on the chart" not in read(as_gm, players_url(voyage, kind))


def test_the_web_page_says_which_notes_are_secret(as_gm, voyage, gull_rock):
    page = read(as_gm, gm_url(voyage, "html"))
    assert (page.count(">Note<"), page.count(">GM’s note (secret)<")) == (1, 2)
    assert ("Far Skerry (rumoured)" in page, page.count("(rumoured)</h3>")) == (True, 1)


def test_a_pdf_is_made_again_when_a_note_in_it_changes(voyage, gull_rock):
    def fingerprints():
        return [fingerprint(voyage, for_gm) for for_gm in (True, False)]

    gms, players = fingerprints()
    change(gull_rock, secret="Blessed")
    assert gms not in fingerprints()
    assert players in fingerprints()
    change(gull_rock, note="Brackish")
    assert players not in fingerprints()
