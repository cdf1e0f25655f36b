"""What holds for every kind of event, so that a new one cannot be half made."""

import re
from importlib.resources import files

import pytest

from hazards.engine.events import KINDS, Event, Secrecy, Secret
from hazards.engine.events.base import GmOnly, Public, PublicEvent, TellsDc
from hazards.engine.events.crew import MoodChanged
from hazards.engine.packs import built_in
from voyages.log.sentences import sentence

RULES = "".join(file.read_text("utf-8") for file in files("hazards.engine.rules").rglob("*.py"))
OPEN = Secrecy(built_in("standard"))


@pytest.mark.parametrize("event", KINDS.values(), ids=KINDS)
def test_every_event_has_an_emitter_and_a_sentence(event):
    assert event is MoodChanged or re.search(rf"\b{event.__name__}\(", RULES)
    # A secret is told in its own words, as a note.
    assert issubclass(event, Secret) or sentence.dispatch(event) is not sentence.dispatch(Event)


def test_a_field_must_say_who_sees_it():
    with pytest.raises(TypeError, match=r"Hailed\.words must say who sees it"):

        class Hailed(PublicEvent):
            words: str


def test_two_events_cannot_share_a_kind():
    with pytest.raises(TypeError, match="already an event of the kind “sailed”"):

        class SailedAgain(PublicEvent, kind="sailed"):
            pass


def test_players_get_only_what_the_class_allows():
    class Plotted(Event):
        who: Public[str]

    class Hailed(PublicEvent):
        ship: Public[str]
        dc: TellsDc[int]
        true_name: GmOnly[str]

    hailed = Hailed(ship="Gull", dc=15, true_name="Revenge")
    assert Plotted(who="Wick").for_players(OPEN) is None
    assert hailed.for_players(OPEN).figures == {"ship": "Gull", "dc": 15}
    assert hailed.for_players(Secrecy(OPEN.pack, hides_dcs=True)).figures == {"ship": "Gull"}
