"""What the bridge offers about people, and what their jobs add to a day's orders."""

from dataclasses import replace
from typing import Any

from hazards.engine.commands import Command, Day
from people import queries
from people.jobs import queries as jobs
from voyages.bridge.parts import is_played
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.models import Voyage
from voyages.queries import Situation, situation


def _has_lost_hands(now: Situation) -> bool:
    aboard = (each for each in now.state.crew.officers if not each.is_gone)
    return is_played(now) and bool(now.state.nameless_lost) and any(aboard)


def _has_trouble(now: Situation) -> bool:
    return bool(queries.occasions(now, now.state.day))


def _ringleader(book: Logbook) -> dict[str, Any]:
    return {"ringleader": queries.ringleader(situation(Voyage.objects.get(pk=book.voyage_id)))}


def add_standing_jobs(voyage: Voyage, command: Command) -> Command:
    crew = voyage.last_step.state.crew
    if not isinstance(command, Day) or not any(each.is_player for each in crew.officers):
        return command
    return replace(command, jobs=tuple(jobs.standing_jobs(voyage.pk).values()))


def _has_players(now: Situation) -> bool:
    return not now.state.ended and any(each.is_player for each in now.state.crew.officers)


PARTS: list[Action | Panel] = [
    Action(label="Say who was lost…", route="order-lost", offered=_has_lost_hands, place="tools"),
    Action(
        label="Who was behind it",
        route="day-faces",
        sheet="Crew…",
        args=lambda now: [now.voyage.pk, now.state.day],
        offered=_has_trouble,
        rank=53,
    ),
    Action(label="Name a hand", route="name-a-hand", sheet="Crew…", offered=is_played, rank=51),
    Panel(template="people/_ringleader.html", slot="mutiny", context=_ringleader),
    Action(
        label="Standing jobs", route="standing-jobs", sheet="Crew…", offered=_has_players, rank=52
    ),
    Panel(template="people/_job.html", slot="officer_seat"),
]
