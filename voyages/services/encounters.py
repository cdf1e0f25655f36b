"""Telling the engine which encounters a voyage has had, and which ships she has met."""

from dataclasses import replace

from hazards.engine.commands import AnchorDay, Command, Day, EncounterNow
from hazards.engine.events.hazards import Encountered
from hazards.engine.events.others import SailSighted
from hazards.engine.rules.encounters import used_up
from voyages.models import EventRow, Voyage

# Every step that could draw a ship stores these, so there are only so many.
NAMES_REMEMBERED = 30


def with_those_met(voyage: Voyage, command: Command) -> Command:
    if not isinstance(command, Day | AnchorDay | EncounterNow):
        return command
    head = voyage.last_step
    has_encounter = isinstance(command, Day) and (
        head.state.options.encounters or command.encounter
    )
    if not (has_encounter or isinstance(command, EncounterNow) or command.lanes):
        return command
    events = EventRow.objects.filter(
        step__voyage=voyage, step__undone=False, kind__in=(Encountered.kind, SailSighted.kind)
    )
    rows = list(events.order_by("pk").values_list("kind", "figures__name", "figures__ship__name"))
    ships = [str(ship) for kind, _, ship in rows if kind == SailSighted.kind]
    taken = (head.state.ship.name, *dict.fromkeys(ships[-NAMES_REMEMBERED:]))
    if isinstance(command, AnchorDay):
        return replace(command, names_taken=taken)
    met = used_up(head.pack, (name for kind, name, _ in rows if kind == Encountered.kind))
    if isinstance(command, EncounterNow):
        command = replace(command, number=head.number)
    return replace(command, met=met, names_taken=taken)
