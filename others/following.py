"""Telling her day of the other ships, and noting when a campaign first has one."""

from dataclasses import replace

from hazards.engine import timetables
from hazards.engine.commands import AnchorDay, Command, Day
from hazards.engine.events import Event, all_of
from hazards.engine.events.others import SailSighted
from hazards.engine.play import Played
from hazards.engine.rules.other_ships import within_reach
from others.roster import Roster
from others.services import begin_looking
from voyages.models import Voyage
from voyages.services.briefing import DaysAhead


def with_other_ships(voyage: Voyage, command: Command) -> Command:
    if not isinstance(command, Day | AnchorDay) or command.lead:
        return command
    if isinstance(command, DaysAhead) and not voyage.last_step.state.is_consort:
        return replace(command, stints=tuple(Roster.of(voyage).stints()))
    if not (ships := Roster.of(voyage).ships()):
        return command
    pack, state = voyage.last_step.pack, voyage.last_step.state
    near = (timetables.on_day(ship, state.day + 1) for ship in within_reach(pack, state, ships))
    return replace(command, others=tuple(near))


def note_a_sail(voyage: Voyage, command: Command, played: Played) -> list[Event]:
    if all_of(SailSighted, played.events):
        begin_looking(voyage.ship.campaign)
    return []
