import csv
import json
import re
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.calendars import GREGORIAN
from campaigns.services import set_calendar
from hazards.engine.commands import AmendOfficer, Incident
from hazards.engine.crew import Person
from hazards.engine.dice import Dice
from hazards.engine.route import TypedLeg
from ships.services import fit_out
from tests.voyages.exports.files import gm_url, players_url, read
from tests.voyages.sailing import order, put_to_sea
from voyages.exports import markdown, pages
from voyages.services.notes import write_entry, write_notes

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
MARKUP = '=1+1 <b>*x*</b> [[/r 1d6]] @UUID[a] #[a](b) $a$ | "\\'


@pytest.fixture
def marked_up(campaign):
    """Markup in every name, and in what a player writes."""
    ship = fit_out(campaign=campaign, name=MARKUP, preset="sailing-ship")
    voyage = put_to_sea(campaign, ship=ship, origin=MARKUP, legs=[TypedLeg(MARKUP, 900)])
    order(voyage, AmendOfficer(officer=Person("captain", MARKUP)))
    order(voyage, Incident(title=MARKUP, damage=Dice(0, 0, 40), damage_type=MARKUP))
    captain = ship.officers.get(key="captain")
    write_entry(voyage=voyage, officer=captain, text=f"\t{MARKUP}\n# Two\r- three\n\n    four")
    return voyage


def rows(client, url):
    return list(csv.DictReader(StringIO(read(client, url), newline="")))


def test_markdown_reads_as_a_log(voyage, as_gm):
    text = read(as_gm, gm_url(voyage, "md"))
    assert re.findall("^#+ .*", text, re.MULTILINE) == [
        "# Petrel: Grey Quay to Far Skerry",
        "## The ship",
        "## Her officers",
        "## The log",
        "### Day 0: Departure",
        "### Days 1–3",
        "### Day 4: Crew conflict and mutiny",
        "## The reckoning",
        "### Damage",
        "### Mutinies",
    ]
    assert "Three quiet days, and 360 miles." in text
    assert "> We buried **two** at sea." in text
    assert "> **GM’s note (secret)**" in text
    assert "| Hull | 1 | 40 | 0 |" in text
    assert "- Day 4. The crew rose in mutiny. The mutiny was put down" in text


def test_a_run_of_days_is_dated_by_the_calendar(campaign, as_gm):
    set_calendar(campaign=campaign, calendar=GREGORIAN)
    voyage = put_to_sea(campaign, start_date=GREGORIAN.ordinal(1492, 7, 31))
    order(voyage)
    order(voyage)
    text = read(as_gm, gm_url(voyage, "md"))
    assert "### Days 1–2, 1 to 2 August 1492" in text
    assert "31 July to 2 August 1492" in text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("\\`*_[]()<>&#|~!-+=:.1a; \n\t", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    opening, inline, _ = MARKDOWN.parse(markdown.plain(text))
    assert opening.type == "paragraph_open"
    assert [(run.type, run.content) for run in inline.children] == [
        ("text", " ".join(text.split()))
    ]


def test_names_and_entries_stay_text_in_markdown(marked_up, as_gm):
    html = MARKDOWN.render(read(as_gm, players_url(marked_up, "md")))
    shown = MARKDOWN.renderInline(markdown.plain(MARKUP))
    assert f"<h1>{shown}: {shown} to {shown}</h1>" in html
    assert f"<td>{shown}</td>" in html
    assert f"<p>{shown}<br />\n# Two<br />\n- three</p>\n<p>four</p>" in html
    assert not re.search("<b>|<a |<em>x", html)


def test_a_note_cannot_swallow_the_log_or_bring_html(voyage, as_gm):
    texts = {"public": ("", "<script>x</script>\n\n```\nopen"), "gm": ("", "`a<b>` is code")}
    write_notes(voyage=voyage, day=1, texts=texts)
    html = MARKDOWN.render(read(as_gm, gm_url(voyage, "md")))
    assert "<script>" not in html
    assert "<code>a&lt;b&gt;</code>" in html
    assert "<h2>The reckoning</h2>" in html


def test_csv_has_each_event_and_roll_with_its_figures(voyage, as_gm):
    table = rows(as_gm, gm_url(voyage, "csv"))
    kinds = {row["kind"]: row for row in table}
    assert sum(row["record"] == "event" for row in table) == sum(
        step.events.exclude(kind="cause").count() for step in voyage.steps.all()
    )
    damage, roll = kinds["damage"], kinds["conflict.1.captain"]
    assert [damage[n] for n in ("day", "name", "before", "after")] == ["4", "Hull", "300", "260"]
    assert kinds["hands"]["amount"] == "-2"
    assert [roll[n] for n in ("value", "total", "target", "passed")] == ["1", "5", "25", "False"]
    assert kinds["cause"]["record"] == "note"
    assert kinds["position"]["hull"] == "260"


def test_no_cell_is_a_formula(marked_up, as_gm):
    cells = [cell for row in rows(as_gm, gm_url(marked_up, "csv")) for cell in row.values()]
    assert sum(cell.startswith("'=1+1") for cell in cells) >= 6
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "@", "+"))]


def test_the_players_json_says_what_it_is(voyage, as_stranger):
    log = json.loads(read(as_stranger, players_url(voyage, "json")))
    assert (log["format"], log["version"], log["copy"]) == ("shipslog", 1, "players")
    assert [day["day"] for day in log["days"]] == [0, 1, 2, 3, 4]
    assert log["days"][4]["notes"] == [
        {"kind": "public", "title": "", "text": "We buried **two** at sea."}
    ]
    assert log["totals"]["damage"] == 40


def test_the_web_page_needs_nothing_else(voyage, as_gm):
    html = read(as_gm, gm_url(voyage, "html"))
    assert {address[:1] for address in re.findall('href="([^"]*)', html)} == {"#"}
    assert re.findall('src="([^,]*)', html) == ["data:image/svg+xml;base64"] * 2
    assert "<script" not in html
    assert "<strong>two</strong>" in html
    assert "d20 shows 1" in html
    assert html.endswith("</html>\n")


def test_names_stay_text_in_the_web_page(marked_up, as_gm):
    html = read(as_gm, gm_url(marked_up, "html"))
    assert "<h1>=1+1 &lt;b&gt;*x*&lt;/b&gt;" in html
    assert not re.search("<b>|<em>x", html)


def test_the_journal_is_laid_out_as_foundry_reads_it(voyage, as_gm, monkeypatch):
    monkeypatch.setattr(pages, "PASSAGES_TO_A_PAGE", 2)
    journal = json.loads(read(as_gm, gm_url(voyage, "foundry.json")))
    assert journal["name"] == "Petrel: Grey Quay to Far Skerry (GM’s copy)"
    assert journal["_stats"] == {"coreVersion": "12.331"}
    in_order = sorted(journal["pages"], key=lambda page: page["sort"])
    assert [page["name"] for page in in_order] == [
        "The ship and her officers",
        "The log, days 0–3",
        "The log, day 4",
        "The reckoning",
    ]
    assert {(page["type"], page["text"]["format"]) for page in in_order} == {("text", 1)}
    assert "<strong>two</strong>" in in_order[2]["text"]["content"]


def test_names_make_no_links_or_dice_in_foundry(marked_up, as_gm):
    journal = json.loads(read(as_gm, players_url(marked_up, "foundry.json")))
    content = "".join(page["text"]["content"] for page in journal["pages"])
    assert not re.search(r"<b>|\[\[|@UUID\[", content)
    assert "[[/r 1d6]] @UUID[a]" in content.replace("\u2060", "")


def test_names_stay_text_in_the_pdf(marked_up, as_gm):
    assert read(as_gm, players_url(marked_up, "pdf")).count(MARKUP) >= 6
