import re

import pytest
from django.urls import reverse

from hazards.engine.commands import Incident
from hazards.engine.dice import Dice
from hazards.engine.route import TypedLeg
from ships.services import fit_out
from tests.voyages.sailing import hazard, order, put_to_sea
from voyages.services.notes import write_entry, write_notes
from voyages.services.undo import undo
from voyages.story import reading, services


@pytest.fixture
def voyages(campaign):
    first = put_to_sea(campaign, miles=200)
    order(first)
    order(first, Incident(title="Rammed by a whale", damage=Dice(0, 0, 40), hands=-2))
    order(first)
    home = [TypedLeg("Grey Quay", 2000)]
    second = put_to_sea(campaign, ship=first.ship, origin="Far Skerry", legs=home, pause="never")
    for _ in range(3):
        order(second)
    order(second, Incident(title="Fever", hands=-1))
    return first, second


def story(client, voyage, **query):
    return client.get(reverse("ship-story", args=[voyage.ship_id]), query)


def days(reply):
    return [tuple(map(int, each)) for each in re.findall(r'"voyage-(\d+)-day-(\d+)"', reply.text)]


def test_one_log_runs_across_her_voyages_a_page_at_a_time(as_gm, voyages, monkeypatch):
    first, second = voyages
    monkeypatch.setattr(reading, "DAYS_A_PAGE", 5)
    newest = [(second.pk, day) for day in (3, 2, 1, 0)]
    assert days(story(as_gm, first)) == [*newest, (first.pk, 2)]
    assert days(story(as_gm, first, page=2)) == [(first.pk, 1), (first.pk, 0)]
    assert days(story(as_gm, first, page="last one")) == days(story(as_gm, first))


def test_her_totals_follow_undo_and_the_archive(as_gm, voyages):
    def totals():
        found = story(as_gm, first).context["totals"]
        return found.days, round(found.miles), found.damage, found.hands_lost

    first, second = voyages
    assert totals() == (5, 560, 40, 3)
    undo(voyage=second, revision=second.revision)
    assert totals() == (5, 560, 40, 2)
    services.archive(voyage=first)
    assert totals() == (3, 360, 0, 0)


def test_the_search_reads_story_notes_and_entries(as_gm, voyages):
    def found(words):
        return days(story(as_gm, first, q=words))

    first, second = voyages
    assert found("WHALE rammed") == found("“by a whale”") == [(first.pk, 1)]
    assert found('"whale rammed"') == found("Zoe") == []
    write_notes(voyage=first, day=2, texts={"gm": ("", "Zoë’s map is false")})
    write_entry(voyage=second, officer=second.ship.officers.first(), text="I trust zoe's map.")
    assert found("Zoe's") == [(second.pk, 3), (first.pk, 2)]


def test_the_search_finds_a_note_on_a_day_since_undone(as_gm, voyages):
    _, second = voyages
    order(second, hazard("fog", 5))
    write_notes(voyage=second, day=4, texts={"public": ("", "A bell in the murk")})
    undo(voyage=second, revision=second.revision)
    assert days(story(as_gm, second, q="murk")) == [(second.pk, 4)]


def test_a_search_stays_text_and_has_a_limit(as_gm, voyages):
    assert "<script>" not in story(as_gm, voyages[0], q='"><script>\0').text
    reply = story(as_gm, voyages[0], q="x" * 201)
    assert reply.status_code == 422
    assert "at most 200 characters" in reply.text


def test_a_ship_that_has_not_sailed_has_a_blank_log(as_gm, as_other_gm, campaign):
    path = reverse("ship-story", args=[fit_out(campaign=campaign, name="Auk", preset="knorr").pk])
    assert "Her log is still blank" in as_gm.get(path).text
    assert as_other_gm.get(path).status_code == 404
