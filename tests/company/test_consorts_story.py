"""What is told of a consort, and to those aboard her."""

from django.urls import reverse

from hazards.engine.commands import EndChase, Incident, Meet, TheirHalf
from tests.chase.sails import MARIGOLD
from tests.company.fleet import capture, flagship, order
from tests.recaps.test_draft import recap
from tests.voyages.sailing import hazard, story


def test_her_part_of_a_recap_has_only_what_is_her_own(campaign):
    petrel = flagship(campaign, miles=100)
    gull = capture(petrel, hands=10)
    order(petrel, hazard("fog", 1))
    order(gull, Incident(title="A whale rose under her"))
    for _ in range(5):
        petrel.refresh_from_db()
        if not petrel.ended:
            order(petrel)
    petrels, gulls = recap(campaign).text.split("\n\nGull ")
    assert gulls.startswith("was taken as a prize and is in company with Petrel.")
    assert "A whale rose" in gulls
    for shared in ("fog", "far skerry"):
        assert (shared in petrels.lower(), shared in gulls.lower()) == (True, False)


def test_a_player_aboard_a_prize_reads_how_she_was_taken(as_stranger, link, petrel):
    order(petrel)
    order(petrel, Meet(ship=MARIGOLD, response="chase"))
    order(petrel, EndChase(outcome="alongside"))
    order(petrel, Incident(title="Boarded her", fight=True, theirs=TheirHalf(fate="struck")))
    url = reverse("players-voyage", args=[link.token, capture(petrel, "Marigold").pk])
    page = as_stranger.get(url).text
    assert story(petrel, 1)[-60:] in page
    assert ("Petrel, day 1" in page, "<b>Day 0</b>" in page) == (True, False)
    order(petrel)
    assert "flagships-day" not in as_stranger.get(url).text
