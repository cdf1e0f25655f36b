"""What players' choices add to a day's orders, to the bridge and to an officer's page."""

from dataclasses import replace
from typing import Any

from hazards.engine.commands import Command, Day
from participation import queries
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.models import Voyage
from voyages.queries import Situation


def add_standing_jobs(voyage: Voyage, command: Command) -> Command:
    crew = voyage.last_step.state.crew
    if not isinstance(command, Day) or not any(each.is_player for each in crew.officers):
        return command
    return replace(command, jobs=tuple(queries.standing_jobs(voyage.pk).values()))


def _has_players(now: Situation) -> bool:
    return not now.state.ended and any(each.is_player for each in now.state.crew.officers)


def _dawn(book: Logbook) -> dict[str, Any] | None:
    if not (choices := queries.dawn_choices(book.condition)):
        return None
    day = book.today + 1
    return {"dawn_day": day, "choices": choices, "advice": queries.advice(book.voyage_id, day)}


PARTS: list[Action | Panel] = [
    Action(label="Standing jobs", route="standing-jobs", group="Crew", offered=_has_players),
    Panel(template="participation/_advised.html", slot="helm", context=_dawn),
    Panel(template="participation/_advise.html", slot="officer_top", context=_dawn),
    Panel(template="participation/_job.html", slot="officer_seat"),
]
