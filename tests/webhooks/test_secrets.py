"""Secrets change no byte that is sent to Discord, and changing one causes no request."""

import pytest
from django.db import transaction

from hazards.engine.commands import Day
from hazards.engine.state import Options
from recaps.models import Chapter
from ships.services import fit_out
from tests.voyages.sailing import hazard, order, put_to_sea
from tests.voyages.test_secrets import roll_out
from tests.webhooks.posting import connect, notable_days, note, publish
from voyages.services.plans import make_plan
from voyages.services.settings import reseed


@pytest.mark.slow
def test_two_voyages_that_differ_only_in_secrets_send_the_same_bytes(campaign, discord, wait):
    ship = fit_out(campaign=campaign, name="Petrel", preset="sailing-ship")
    terms = {"rules": "open-muster", "options": Options(encounters=True), "pause": "all"}

    def sent(secretive):
        discord.requests.clear()
        with transaction.atomic():
            connect(campaign)
            voyage = put_to_sea(campaign, ship=ship, seed=str(secretive), hide_dcs=True, **terms)
            if secretive:
                make_plan(voyage=voyage, day=1, mile=None, orders=Day(), note="Soon")
                make_plan(voyage=voyage, day=9, mile=None, orders=hazard("storm"), note="Later")
                note(voyage, "The cook is a spy", day=1, kind="gm")
            order(voyage)
            roll_out(voyage, encounter_occurs=20 if secretive else 3)
            wait()
            order(voyage, hazard("conflict", 30 if secretive else 29))
            roll_out(voyage, conflict_cause=6 if secretive else 1, encounter_occurs=3)
            wait()
            publish(campaign)
            Chapter.objects.update(next_time="The cook strikes" * secretive, pinned=secretive)
            wait()
            transaction.set_rollback(True)
        return [request.every_byte for request in discord.requests]

    plain, secretive = sent(False), sent(True)
    assert b"day 2" in plain[-2]
    assert b"\x89PNG" in plain[-1]
    assert plain == secretive


def test_a_change_of_secrets_causes_no_request(campaign, voyage, discord, wait):
    notable_days(voyage)
    chapter = publish(campaign)
    wait()
    assert discord.methods == ["POST", "POST"]
    note(voyage, "The cook is a spy", kind="gm")
    make_plan(voyage=voyage, day=2, mile=None, orders=hazard("storm"), note="Soon")
    reseed(voyage=voyage)
    Chapter.objects.filter(pk=chapter.pk).update(next_time="The cook strikes", pinned=True)
    # Nor when something else has the log read again.
    order(voyage)
    wait()
    assert discord.methods == ["POST", "POST"]
