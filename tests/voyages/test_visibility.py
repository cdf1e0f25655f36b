"""What players can see is declared once, and whatever is not declared is secret."""

from dataclasses import dataclass, replace

import pytest
from django.apps import apps

from campaigns.models import Campaign
from campaigns.visibility import Visible, one_change
from common.refusals import Refusal
from hazards.engine import packs
from hazards.engine.crew import Person
from hazards.services import add_house_rules
from tests.voyages.sailing import order, put_to_sea
from voyages.log import allowed
from voyages.log.players import PlayersLogbook
from voyages.models import Note

# Players never see these rows, or see them only by way of a `Visible` row that changes with them.
NOT_VISIBLE = """
    aims.Aim aims.CampaignPlan aims.Counter
    api.ApiKey
    campaigns.Invitation campaigns.PlayerLink
    cargo.Market
    charts.LandVersion charts.Lane charts.Place others.Vessel
    hazards.HouseRules
    recaps.Span
    receipts.Receipt
    voyages.CompanyMember voyages.CompanyStep
    voyages.AnswerRow voyages.Chunk voyages.DayLog voyages.EventRow voyages.Job
    voyages.Override voyages.PlacingChange voyages.RulesCopy voyages.Step
    webhooks.Post webhooks.Webhook
"""


def counter(campaign):
    return Campaign.objects.get(pk=campaign.pk).player_changes


def test_every_model_says_whether_players_see_it():
    libraries = ("django.", "axes.")
    ours = [model for model in apps.get_models() if not model.__module__.startswith(libraries)]
    hidden = [model._meta.label for model in ours if not issubclass(model, Visible)]
    assert sorted(hidden) == sorted(NOT_VISIBLE.split())


@pytest.mark.parametrize(("kind", "wakes"), [("public", 1), ("gm", 0)])
def test_any_way_of_writing_a_row_wakes_players_just_if_they_see_it(campaign, voyage, kind, wakes):
    def note(day):
        return Note(voyage=voyage, day=day, kind=kind, text="Land ho")

    for write in (
        note(0).save,
        lambda: voyage.notes.update(text="A cloud"),
        lambda: voyage.notes.get().delete(),
        lambda: Note.objects.bulk_create([note(1), note(2)]),
        voyage.notes.all().delete,
    ):
        before = counter(campaign)
        write()
        assert counter(campaign) == before + wakes


def test_one_change_counts_once_even_after_a_part_of_it_is_refused(campaign, voyage):
    def write(day, *, refused=False):
        with one_change():
            voyage.notes.create(day=day, kind="public", text="Land ho")
            if refused:
                raise Refusal

    before = counter(campaign)
    with one_change():
        with pytest.raises(Refusal):
            write(1, refused=True)
        write(2)
        write(3)
    assert counter(campaign) == before + 1


def test_a_new_field_of_the_state_does_not_reach_players(monkeypatch, voyage):
    @dataclass(slots=True)
    class LaterOfficer(Person):
        grudge: str = ""

    monkeypatch.setitem(allowed.PUBLIC_FIELDS, LaterOfficer, allowed.PUBLIC_FIELDS[Person])
    voyage.last_step.state.crew.officers = [LaterOfficer("wick", "Wick", grudge="the lash")]
    [mate] = PlayersLogbook(voyage).condition.officers
    assert (mate.officer.name, mate.officer.grudge) == ("Wick", "")


def test_the_gauge_the_trend_and_the_mood_follow_a_house_mutiny_line(as_gm, campaign, link):
    pack = packs.built_in("standard")
    rules = add_house_rules(
        campaign=campaign, pack=replace(pack, mutiny=replace(pack.mutiny, below_quality=5))
    )
    voyage = put_to_sea(campaign, rules=rules.choice)
    bridge = as_gm.get(voyage.get_absolute_url()).text
    assert "Below +5 there is a daily mutiny check" in bridge
    assert 'd="M145 3v15"' in bridge
    for page in (voyage, voyage.ship, link):
        text = as_gm.get(page.get_absolute_url()).text.lower()
        assert ("mutinous" in text, "willing" in text) == (True, False)
    order(voyage)
    assert {fix.mood for fix in PlayersLogbook(voyage).track()} == {"mutinous"}
    # Three quarters of the way up the trend, which runs from -10 at y=126 to +10 at y=10.
    assert " 39.0H326V126" in as_gm.get(f"/voyages/{voyage.pk}/?show=all").text
