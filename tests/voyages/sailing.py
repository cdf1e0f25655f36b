"""Short ways to put a ship to sea and give her orders, through the real services."""

from django.urls import reverse

from hazards.engine.commands import ChosenHazard, Day
from hazards.engine.pauses import Answer, Ruling
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.services import fit_out
from voyages.gm_input import GmInput
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.models import PendingStep, Voyage
from voyages.services.answers import answer_call
from voyages.services.departure import set_out
from voyages.services.steps import take_step

QUIET = Day(hazard="none")


def put_to_sea(campaign, *, preset="sailing-ship", miles=1200, options=None, ship=None, **more):
    ship = ship or fit_out(campaign=campaign, name="Petrel", preset=preset)
    more = {"origin": "Grey Quay", "legs": [TypedLeg("Far Skerry", miles)], "seed": "test"} | more
    return set_out(ship=ship, options=options or Options(), **more)


def order(voyage, command=QUIET, **more):
    take_step(voyage=voyage, revision=voyage.revision, command=command, **more)


def hazard(kind, dc=15, days=None):
    return Day(hazard=ChosenHazard(kind, dc, days))


def pending(voyage):
    return PendingStep.objects.filter(voyage=voyage).first()


def mark(voyage, **marks):
    call_id = pending(voyage).call.id
    answer_call(voyage=voyage, revision=voyage.revision, call_id=call_id, gm_input=GmInput(**marks))


def resolve(voyage, die=None, **ruling):
    """Settles the waiting call, with the same die typed for every row."""
    rows = pending(voyage).call.rows if die else []
    answers = {row.key: Answer(die) for row in rows}
    mark(voyage, answers=answers, ruling=Ruling(**ruling), settles=True)


def state(voyage):
    """As the database has it, and not as the services left it in memory."""
    return Voyage.objects.get(pk=voyage.pk).last_step.state


def story(voyage, day, book=GmLogbook):
    voyage.refresh_from_db()
    return Entry(book(voyage).days(day, day)[0], voyage.ship.name).story


def whole_log(voyage):
    return f"{voyage.get_absolute_url()}?show=all"


def holder(voyage, post):
    return voyage.ship.officers.get(key=state(voyage).crew.holder(post).id)


def post(client, voyage, route, /, *args, query="", dialog=False, **data):
    """Sends a form as htmx does, from the bridge or from a dialog over it."""
    voyage.refresh_from_db()
    headers = {"HX-Request": "true", "HX-Target": "sheet" if dialog else "live"}
    url = reverse(route, args=[voyage.pk, *args]) + query
    response = client.post(url, {"revision": voyage.revision} | data, headers=headers)
    voyage.refresh_from_db()
    return response
