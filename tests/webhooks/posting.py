"""Short ways to make something worth posting."""

from recaps.services import end_session, write_recap
from tests.voyages.sailing import order
from tests.webhooks.mock_discord import ADDRESS
from voyages.services.notes import write_notes
from voyages.services.undo import undo
from webhooks.addresses import read_address
from webhooks.services import setup


def connect(campaign, address=ADDRESS, *, days=True):
    setup.connect(campaign=campaign, address=read_address(address))
    setup.choose_days(campaign=campaign, posted=days)


def note(voyage, text, *, day=None, kind="public"):
    day = voyage.day if day is None else day
    was = voyage.notes.filter(day=day, kind=kind).values_list("text", flat=True).first() or ""
    write_notes(voyage=voyage, day=day, texts={kind: (was, text)})


def notable_days(voyage, days=1):
    for _ in range(days):
        order(voyage)
        note(voyage, "A whale")


def take_back(voyage):
    undo(voyage=voyage, revision=voyage.revision)


def publish(campaign, text="They sailed.", *, chapter=None, published=True):
    chapter = chapter or end_session(campaign=campaign)
    words = {"title": "Outward", "recap": text, "played_on": chapter.played_on}
    write_recap(chapter=chapter, published=published, **words)
    return chapter


def days(*numbers):
    return [f"Petrel, day {number}" for number in numbers]
