"""The line of aims, which follows their secrecy."""

import pytest

from aims import services
from recaps import queries
from tests.aims.stakes import aim, press
from tests.recaps.sessions import end, publish, sail, save
from tests.recaps.test_draft import lines, recap
from tests.voyages.sailing import put_to_sea


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, miles=9000)


def hide(voyage, it, secret=True):
    services.change_aim(voyage=voyage, aim=it, terms=services.Terms(title=it.title, secret=secret))


def read(campaign):
    return queries.recaps_for(campaign.pk, for_gm=False)[0].recap


def test_open_aims_are_told_and_those_that_ended_in_the_chapter(as_gm, campaign, voyage):
    aim(voyage, "Find Wick")
    bark = aim(voyage, last_day=voyage.clock_day + 7)
    aim(voyage, "Sink her", secret=True)
    press(as_gm, voyage, failed=aim(voyage, "Win the race"))
    voyage.refresh_from_db()
    sail(voyage, 2)
    first = end(campaign)
    told = "“Win the race”, failed. “Bring the bark”, 5 days left. “Find Wick”, still to do."
    assert lines(queries.wording(first).text)["Aims"] == told
    sail(voyage, 1)
    press(as_gm, voyage, done=bark)
    second = recap(campaign).text
    assert lines(second)["Aims"] == "“Bring the bark”, done. “Find Wick”, still to do."
    assert lines(queries.wording(first).text)["Aims"] == told


@pytest.mark.parametrize("title", ["Find Wick", "Job: find Dr. Wick!"])
def test_an_aim_that_is_made_secret_leaves_a_published_recap(campaign, voyage, title):
    aim(voyage)
    wick = aim(voyage, title)
    sail(voyage, 1)
    chapter = end(campaign)
    text = f"{queries.wording(chapter).text}\nThey swore to {title.lower()}"
    publish(chapter, recap=text)
    hide(voyage, wick)
    assert "wick" not in read(campaign).lower()
    assert lines(read(campaign))["Aims"] == "“Bring the bark”, still to do."
    hide(voyage, wick, secret=False)
    assert read(campaign) == text
    hide(voyage, wick)
    wick.delete()
    assert "wick" not in read(campaign).lower()


def test_words_that_were_held_back_stay_so_when_others_are_changed(as_gm, campaign, voyage):
    wick = aim(voyage, "Find Wick")
    sail(voyage, 1)
    chapter = publish(end(campaign), recap="She sailed.\nAims: Look for the boy.")
    hide(voyage, wick)
    save(as_gm, chapter, publish="", title="Another")
    assert read(campaign) == "She sailed."


def test_an_aim_that_was_hidden_while_the_form_was_open_is_held_back(campaign, voyage):
    sail(voyage, 1)
    wick = aim(voyage, "Find Wick")
    chapter = end(campaign)
    text = queries.wording(chapter).text
    hide(voyage, wick)
    publish(chapter, recap=text)
    assert "Aims:" in text
    assert "Aims:" not in read(campaign)
