"""A player's choices. None asks whether a step is waiting, since that may be a secret."""

from common.refusals import Refusal, Stale
from hazards.engine.rules.standing_jobs import open_to
from people.jobs import queries
from people.models import ChosenJob
from voyages.models import Voyage
from voyages.services.lock import locked


def choose_jobs(*, voyage: Voyage, jobs: dict[str, str]) -> None:
    """`jobs` has a job's code, or "", by officer. They count from the next day that is begun."""
    with locked(voyage, None, moves=False) as voyage:
        pack, state = voyage.last_step.pack, voyage.last_step.state
        for key, code in jobs.items():
            person = state.crew.officer(key)
            if person is None or not person.is_player:
                raise Refusal("Only a player’s character who is aboard can have a standing job.")
            officer = voyage.ship.officers.get(key=key)
            offered = {queries.code(job): job for job in open_to(pack, state.options, person)}
            if not code:
                ChosenJob.objects.filter(officer=officer).delete()
            elif job := offered.get(code):
                chosen = {"kind": job.kind, "post": job.post or ""}
                ChosenJob.objects.update_or_create(officer=officer, defaults=chosen)
            else:
                raise Stale(f"That job is not open to {person.name} on this voyage.")
