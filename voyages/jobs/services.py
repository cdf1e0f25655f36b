"""Starting, cancelling and retrying long jobs.

A view may ask for its job on every request. Asking again with the same fingerprint only reads.
A new fingerprint drops the old job: at once, or with `keep_last_result` when the new one is done.
A job's id and times must not reach players.

None of these waits for a worker, or fails because Redis is down.
"""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaigns.models import Campaign
from common.refusals import Refusal
from voyages.jobs.waking import wake_a_worker
from voyages.models import Chunk, Job, Voyage


def start_pdf(*, voyage: Voyage, for_gm: bool, fingerprint: str) -> Job:
    return start(voyage=voyage, kind=Job.Kind.PDF, for_gm=for_gm, fingerprint=fingerprint)


def start(
    *,
    voyage: Voyage,
    kind: str,
    fingerprint: str,
    for_gm: bool = True,
    details: dict[str, Any] | None = None,
    chunks: int = 1,
    keep_last_result: bool = False,
) -> Job:
    earlier = voyage.jobs.filter(kind=kind, for_gm=for_gm)
    if job := earlier.filter(fingerprint=fingerprint).first():
        return job
    campaign_id = voyage.ship.campaign_id
    with transaction.atomic():
        # Two people may ask at the same moment.
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        if job := earlier.filter(fingerprint=fingerprint).first():
            return job
        if kind == Job.Kind.FORECAST and (busy := running_forecast(campaign_id)):
            raise Refusal(_one_at_a_time(busy))
        replaced = earlier.exclude(status=Job.Status.DONE) if keep_last_result else earlier
        replaced.delete()
        job = Job.objects.create(
            campaign_id=campaign_id,
            voyage=voyage,
            kind=kind,
            for_gm=for_gm,
            fingerprint=fingerprint,
            details=details or {},
        )
        Chunk.objects.bulk_create(Chunk(job=job, number=number) for number in range(chunks))
        transaction.on_commit(wake_a_worker)
    return job


def cancel(*, job: Job) -> None:
    """Chunks that workers have begun are finished, and no more are begun."""
    Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING).update(status=Job.Status.CANCELLED)


def retry(*, job: Job) -> None:
    """Takes up a failed, cancelled or stalled job where it left off."""
    try:
        with transaction.atomic():
            unfinished = Job.objects.filter(pk=job.pk).exclude(status=Job.Status.DONE)
            if job.running and not job.stalled:
                return
            if unfinished.update(status=Job.Status.RUNNING, fault="", started_at=timezone.now()):
                job.chunks.filter(done=False).update(attempts=0, held_until=None)
                transaction.on_commit(wake_a_worker)
    except IntegrityError:
        raise Refusal(_one_at_a_time(running_forecast(job.campaign_id) or job)) from None


def running_forecast(campaign_id: int) -> Job | None:
    forecasts = Job.objects.filter(campaign=campaign_id, kind=Job.Kind.FORECAST)
    return forecasts.filter(status=Job.Status.RUNNING).select_related("voyage__ship").first()


def _one_at_a_time(busy: Job) -> str:
    return (
        f"A campaign runs one forecast at a time, and one is running for {busy.voyage.ship.name}. "
        "Wait for it, or cancel it."
    )
