"""The card for a ship that she has stopped for, and the gambits that it offers."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import NAME_LENGTH
from hazards.engine.crew import Person
from hazards.engine.pursuit import GAMBITS, Gambit
from hazards.engine.rules import alongside, chase, gambits
from voyages.bridge.company import other_books
from voyages.bridge.registry import Action, Panel, Slot
from voyages.company import rescuers
from voyages.log.book import Logbook
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.briefing import land_is_in_sight

WATCHING: tuple[Slot, ...] = ("players_top", "screen_stage")


@dataclass(frozen=True)
class OpenGambit:
    gambit: Gambit
    name: str
    skill: str
    # Those who can try it, each with their bonus, best first.
    officers: list[tuple[Person, int]]
    risk: str


def _open_gambits(voyage: Voyage) -> list[OpenGambit]:
    pack, state = voyage.last_step.pack, voyage.last_step.state
    if state.chase is None or state.awaits_word:
        return []
    near_land, found = land_is_in_sight(voyage) is not False, []
    for gambit in GAMBITS:
        skill, able = gambits.skill_for(pack, gambit), gambits.who_can(pack, state.crew, gambit)
        # A vacant post can only fail.
        if (able or not skill) and not gambits.obstacle(
            pack, state, state.chase, gambit, near_land
        ):
            officers = [(each, each.bonus_for(skill)) for each in able]
            name, risk = gambits.NAMES[gambit], gambits.cost(pack, gambit)
            found.append(OpenGambit(gambit, name, pack.skill_name(skill), officers, risk))
    return found


def _card(book: Logbook) -> dict[str, Any] | None:
    if book.condition.meeting is None:
        return None
    voyage = Voyage.objects.select_related("head").get(pk=book.voyage_id)
    pack, state = book.pack, voyage.last_step.state
    if (other := state.stopped_for) is None:
        return None
    return {
        "other": other,
        "hurt": [
            (kind, most - other.damage[kind], most)
            for kind, most in alongside.whole_hp(other).items()
            if other.damage.get(kind)
        ],
        "fight": {"headline": f"A fight with {other.seen_name}"[:NAME_LENGTH], "fight": "on"},
        "plunder": {"headline": f"Plundered {other.seen_name}"[:NAME_LENGTH], "their_gold": "all"},
        "gambits": _open_gambits(voyage),
        "prospects": {aim: chase.prospect(pack, state, other, aim) for aim in ("catch", "flee")},
    }


def _watching(book: Logbook) -> dict[str, Any] | None:
    """A whole company watches, whichever of its ships has the meeting."""
    if book.condition.meeting:
        return {}
    met = (each for each in book.once(other_books) if each.condition.meeting)
    return next(({"book": each, "condition": each.condition} for each in met), None)


def _own_gambits(book: Logbook) -> dict[str, Any] | None:
    meeting = book.condition.meeting
    if not (meeting and meeting.chase):
        return None
    voyage = Voyage.objects.select_related("head").get(pk=book.voyage_id)
    if pending_step(voyage):
        return None
    return {"gambits": _open_gambits(voyage), "round": meeting.chase.round}


PARTS: list[Action | Panel] = [
    Panel(template="voyages/chase/_card.html", slot="held", rank=60, context=_card),
    Panel(template="voyages/chase/_gambits.html", slot="officer_top", rank=5, context=_own_gambits),
    *(
        Panel(template="voyages/chase/_watching.html", slot=slot, rank=5, context=_watching)
        for slot in WATCHING
    ),
    Action(
        label="Pick up the survivors…",
        route="survivors",
        offered=lambda now: bool(rescuers(now.voyage)),
        place="card",
        rank=5,
    ),
]
