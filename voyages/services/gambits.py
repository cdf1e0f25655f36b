"""A gambit that a player tries from their own page."""

from common.refusals import Stale
from hazards.engine.commands import ChaseRound
from hazards.engine.pursuit import Gambit
from hazards.engine.rules.gambits import who_can
from ships.models import Officer
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.lock import locked_together
from voyages.services.steps import start_step


def try_gambit(*, voyage: Voyage, officer: Officer, round: int, gambit: Gambit) -> None:
    """It begins that round, which then waits for their die as any check does."""
    with locked_together(voyage, None) as held:
        voyage = held.own
        head = voyage.last_step
        chase = head.state.chase
        if chase is None or chase.rounds + 1 != round or pending_step(voyage):
            raise Stale("That round has begun already, so nothing was changed.")
        if officer.key not in (each.id for each in who_can(head.pack, head.state.crew, gambit)):
            raise Stale("That gambit is not yours to try.")
        start_step(held, voyage, ChaseRound(gambit=gambit, officer=officer.key), head.number + 1)
