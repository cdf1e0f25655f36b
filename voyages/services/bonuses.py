"""A player edits their own officer's bonuses."""

from dataclasses import replace

from common.refusals import Refusal
from hazards.engine.commands import AmendOfficer
from hazards.engine.play import play
from ships.models import Officer
from ships.services import set_bonuses
from voyages import limits
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.history import commit
from voyages.services.lock import locked
from voyages.services.pending import replay

AT_SEA = "Bonuses can be changed in port or before she sails. At sea, ask the GM."


def may_edit_bonuses(voyage: Voyage | None) -> bool:
    return voyage is None or voyage.ended or voyage.day == 0 or voyage.status == "in_port"


def edit_bonuses(*, officer: Officer, bonus: int, skills: dict[str, int], seamanship: int) -> None:
    if (bonus, skills, seamanship) == (officer.bonus, officer.skills, officer.seamanship):
        return
    under_way = officer.ship.voyages.filter(ended=False).first()
    if under_way is None:
        set_bonuses(officer=officer, bonus=bonus, skills=skills, seamanship=seamanship)
        return
    with locked(under_way, None) as voyage:
        pending = pending_step(voyage)
        if not may_edit_bonuses(voyage) or (pending and pending.shown):
            raise Refusal(AT_SEA)
        head = voyage.last_step
        # As the voyage has them now, so that a new name from the GM is not written over.
        if (present := head.state.crew.officer(officer.key)) is None:
            raise Refusal(f"{officer.name} is no longer aboard.")
        amended = replace(present, bonus=bonus, skills=skills, seamanship=seamanship)
        command = AmendOfficer(officer=amended)
        today = head.day_log.steps.filter(undone=False, command__officer__id=officer.key)
        if today.count() >= limits.BONUS_EDITS:
            raise Refusal(f"Bonuses can be changed {limits.BONUS_EDITS} times in a day.")
        played = play(head.pack, head.state, command, voyage.dice(voyage.day))
        commit(voyage, command, played, rules_id=head.rules_id)
        if pending:
            # A refusal would give the secret pause away, so the edit goes in ahead of that step.
            pending.stretch = voyage.last_step.number + 1
            replay(voyage, pending, pending.whole_slate())
