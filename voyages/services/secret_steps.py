"""Steps that move only secrets, and so must not wake the players' pages."""

from hazards.engine.commands import EncounterNow, MoveCounter, SetAim
from hazards.engine.events import Secrecy
from voyages import stored
from voyages.log.allowed import public_copy
from voyages.models import EventRow, Step, Voyage

_MAY_BE_SECRET = (SetAim.do, MoveCounter.do, EncounterNow.do)


def moved_unseen(voyage: Voyage, before: Step) -> bool:
    """Her head has moved from `before`, forwards or back, over nothing that players can see."""
    head = voyage.last_step
    if before.day_log_id != head.day_log_id:
        return False
    newer = max(before, head, key=lambda step: step.number)
    may_be_secret = before != head and newer.command["do"] in _MAY_BE_SECRET
    if not may_be_secret and before.state.hold.cargo == head.state.hold.cargo:
        return False
    if public_copy(before.state) != public_copy(head.state):
        return False
    first, last = sorted((before.number, head.number))
    rows = EventRow.objects.filter(step__voyage=voyage, step__number__range=(first + 1, last))
    return not any(
        stored.event_from_row(*row).for_players(Secrecy(head.pack))
        for row in rows.values_list("kind", "figures", "step__format")
    )
