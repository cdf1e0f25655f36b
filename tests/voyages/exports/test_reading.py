"""What a reader finds in the log, on its pages and in the exports that are made to be read."""

import re
from html import unescape
from io import BytesIO

import pytest
from pypdf import PdfReader

from campaigns.calendars import GREGORIAN
from campaigns.models import Campaign
from campaigns.services import set_calendar
from charts.frames import Frame
from hazards.engine.commands import Appoint, Day, Incident
from hazards.engine.state import Options
from tests.voyages.exports.files import fetch, gm_url, pdf_text, players_url, read
from tests.voyages.sailing import hazard, order, put_to_sea, state, whole_log
from tests.voyages.transfer.samples import add_map
from voyages.exports import markdown, pdf
from voyages.exports.paragraphs import paragraphs
from voyages.exports.reading_copy import front
from voyages.log import markup
from voyages.log.gm import GmLogbook
from voyages.log.types import Writing
from voyages.models import Voyage
from voyages.services.notes import write_notes
from voyages.services.placings import set_placing

TO_BE_READ = ("md", "html", "foundry.json", "pdf")
NOTE = "| Loot | gp |\n| --- | --: |\n| **Pearls** | 40 |\n\nSee https://wiki.example/salt_road."


def note(voyage, text, kind="public", day=1):
    write_notes(voyage=voyage, day=day, texts={kind: ("", text)})


def test_a_table_and_an_address_on_pages_and_in_exports(voyage, as_gm):
    note(voyage, NOTE)
    journal = read(as_gm, gm_url(voyage, "foundry.json")).replace('\\"', '"')
    page = as_gm.get(whole_log(voyage)).text
    for html in (page, journal, read(as_gm, gm_url(voyage, "html"))):
        assert "<td><strong>Pearls</strong></td>" in html
        assert '<td class="align-right">40</td>' in html
        assert '<a href="https://wiki.example/salt_road">' in html
    assert "> | --- | --: |\n> | **Pearls** | 40 |" in read(as_gm, gm_url(voyage, "md"))
    book = fetch(as_gm, gm_url(voyage, "pdf"))
    assert "Loot gp Pearls 40 See" in pdf_text(book)
    links = [each for page in PdfReader(BytesIO(book)).pages for each in page.get("/Annots", [])]
    assert {link["/A"]["/URI"] for link in links} == {"https://wiki.example/salt_road"}


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("(www.wiki.example/a)", ["https://www.wiki.example/a"]),
        ("She sank.It is in notes.md", []),
        ("javascript:alert(1) and `https://a.example`", []),
    ],
)
def test_what_counts_as_an_address(text, links):
    assert re.findall('href="(.*?)"', markup.render(text)) == links


def test_a_table_too_wide_for_paper_keeps_its_cells():
    wide = Writing("public", "|a" * 9 + "\n" + "|-" * 9 + "\n|b|c")
    lines = ["".join(run.text for run in each.runs) for each in paragraphs(wide)]
    assert lines == [" · ".join("a" * 9), "b · c"]


@pytest.mark.parametrize("text", ["| |\n|-|", "https://a.example/" + "x" * 9000, "[a]()"])
def test_no_table_or_link_stops_the_typesetter(voyage, text):
    note(voyage, text)
    assert "The reckoning" in pdf_text(pdf.typeset(voyage.pk, for_gm=False))


def test_a_table_cannot_smuggle_html_into_markdown(voyage):
    note(voyage, "|a|b|\n|-|-|\n|`x|<script>`|")
    assert "<script>" not in "".join(markdown.write(GmLogbook(voyage)))


def test_a_pdf_says_when_it_lacks_a_font(voyage):
    note(voyage, "Ἰθάκη and Архангельск")
    assert "no font" not in pdf_text(pdf.typeset(voyage.pk, for_gm=True))
    # Nüshu and Khitan, for which hardly any machine has fonts.
    note(voyage, "\U0001b170 \U00018b00", kind="gm")
    assert "no font" in pdf_text(pdf.typeset(voyage.pk, for_gm=True))
    assert "no font" not in pdf_text(pdf.typeset(voyage.pk, for_gm=False))


def test_a_name_that_reads_from_the_right_is_closed_off_in_exports(campaign, as_gm):
    voyage = put_to_sea(campaign, origin="ميناء عدن")
    for extension in ("md", "html"):
        assert "from ميناء عدن\u200e for" in read(as_gm, gm_url(voyage, extension))


def test_quiet_days_have_the_same_colour_everywhere(campaign, as_gm):
    voyage = put_to_sea(campaign, rules="none")
    for _ in range(3):
        order(voyage)
    page = as_gm.get(whole_log(voyage)).text
    colour = unescape(re.search(r"quiet days, .*?</b> (.+?)</p>", page)[1])
    assert colour in read(as_gm, gm_url(voyage, "md"))


def test_officers_are_listed_by_rank(campaign):
    voyage = put_to_sea(campaign)
    cook = state(voyage).crew.holder("cook")
    order(voyage, Appoint(post="captain", officer=cook))
    posts = [post for _, post in front(GmLogbook(voyage)).officers.rows]
    assert posts[0].startswith("Captain")
    assert posts[1:5] == ["First mate", "Bosun", "Quartermaster", "Surgeon"]


@pytest.mark.parametrize("extension", TO_BE_READ)
def test_an_open_day_is_said_to_be_left_out(campaign, as_gm, extension):
    voyage = put_to_sea(campaign)
    assert "left out" not in read(as_gm, players_url(voyage, extension))
    order(voyage, hazard("fire"))
    said = "Day 1 is still being played, and is left out."
    assert said in read(as_gm, players_url(voyage, extension))


def test_players_are_not_told_of_a_day_that_waits_on_a_secret(campaign, as_gm):
    voyage = put_to_sea(campaign, pause="all")
    order(voyage, Day())
    assert "left out" in read(as_gm, gm_url(voyage, "md"))
    assert "left out" not in read(as_gm, players_url(voyage, "md"))


def fingerprints(voyage):
    fresh = Voyage.objects.get(pk=voyage.pk)
    return pdf.fingerprint(fresh, for_gm=True), pdf.fingerprint(fresh, for_gm=False)


def test_a_pdf_outlasts_play_on_another_ship(voyage, campaign, as_gm):
    urls = gm_url(voyage, "pdf"), players_url(voyage, "pdf")
    assert [as_gm.get(url).status_code for url in urls] == [202, 202]
    before = fingerprints(voyage)
    order(put_to_sea(campaign))
    assert fingerprints(voyage) == before


@pytest.mark.slow
def test_the_fingerprint_follows_all_that_a_copy_shows_and_nothing_else(campaign):
    voyage = put_to_sea(campaign, options=Options(route=True))
    order(voyage)

    def changes(change):
        before = fingerprints(voyage)
        change()
        return [old != new for old, new in zip(before, fingerprints(voyage), strict=True)]

    def rename():
        campaign.name = "The Amber Road"
        campaign.save(update_fields=["name"])

    def date_it():
        set_calendar(campaign=campaign, calendar=GREGORIAN)
        Campaign.objects.update(epoch=500_000)

    def lay_on_a_hidden_map():
        set_placing(voyage, Frame(add_map(campaign), 8, 9, 12))

    assert changes(lambda: note(voyage, "A secret", kind="gm")) == [True, False]
    assert changes(lambda: note(voyage, "In the open")) == [True, True]
    assert changes(lambda: order(voyage, Incident(title="A whale"))) == [True, True]
    assert changes(rename) == changes(date_it) == [True, True]
    # Players could see the blank chart that she leaves.
    lay_on_a_hidden_map()
    assert changes(lay_on_a_hidden_map) == [True, False]
