import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from aims.queries import Board
from hazards.engine.commands import Day
from tests.voyages.sailing import order, pending, resolve, state
from voyages.models import Voyage

pytestmark = pytest.mark.slow


def test_she_is_under_way_with_a_chase_behind_her(as_gm, as_stranger, capsys):
    call_command("demo")
    paths = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    voyage = Voyage.objects.get()
    assert (voyage.day, voyage.status, pending(voyage)) == (5, "at_sea", None)
    bridge = as_gm.get(paths["GM"]).text
    for words in ("Next day", "Fever bark for Thorn Quay", "5 days left", "Retribution, hunting"):
        assert words in bridge
    seen = as_stranger.get(paths["Players"]).text
    for words in ("A prize too dear", "Old Marrow", "ran her down", "The governor’s wrath"):
        assert words in seen
    for secret in ("Retribution", "It was the cook", "papers", "Beggar’s Deep"):
        assert secret not in seen


def test_the_button_leads_to_a_voyage_that_meets_the_hunter_and_can_be_in_time(as_gm):
    reply = as_gm.post(reverse("demo"), {"keep_prize": "on"})
    kittiwake, marigold = Voyage.objects.order_by("pk")
    assert reply.url == kittiwake.get_absolute_url()
    assert "demo" not in (kittiwake.seed, marigold.seed)
    met = {}
    while kittiwake.day < 10 and not state(kittiwake).ended:
        order(kittiwake, Day(hazard="none"))
        while waiting := pending(kittiwake):
            met[waiting.call.name] = kittiwake.day + 1
            resolve(kittiwake)
    assert (met["Retribution"], kittiwake.status) == (7, "arrived")
    (aim,) = Board.of(kittiwake).stakes.aims.values()
    assert aim.status != "failed"


def test_it_needs_a_gm(db):
    with pytest.raises(CommandError, match="no GM yet"):
        call_command("demo")
