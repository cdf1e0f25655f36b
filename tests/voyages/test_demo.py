import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.voyages.sailing import pending
from voyages.log.gm import GmLogbook
from voyages.models import Voyage


def test_the_demo_is_under_way_with_a_fire_a_storm_and_a_mutiny(as_gm, as_stranger, capsys):
    call_command("demo")
    paths = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    voyage = Voyage.objects.get()
    met = [
        e.figures.get("hazard", e.kind) for _, e in GmLogbook(voyage).marks(["hazard", "mutiny"])
    ]
    assert met == ["fire", "storm", "conflict", "mutiny"]
    assert (voyage.status, pending(voyage)) == ("at_sea", None)
    assert "Next day" in as_gm.get(paths["GM"]).text
    assert "The crew rose in mutiny." in as_stranger.get(paths["Players"]).text


def test_the_button_leads_to_its_bridge(as_gm):
    assert as_gm.post(reverse("demo")).url == Voyage.objects.get().get_absolute_url()


def test_it_needs_a_gm(db):
    with pytest.raises(CommandError, match="no GM yet"):
        call_command("demo")
