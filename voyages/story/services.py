"""Putting a voyage in the archive, and bringing it back."""

from django.utils import timezone

from common.refusals import Refusal
from voyages.models import Voyage
from voyages.models.voyage import new_secret
from voyages.services.lock import locked


def archive(*, voyage: Voyage) -> None:
    if voyage.archived_at:
        return
    with locked(voyage, None) as voyage:
        if not voyage.ended:
            raise Refusal("This voyage has not ended. Call it off first, on the bridge.")
        voyage.archived_at = timezone.now()


def bring_back(*, voyage: Voyage) -> None:
    archived = Voyage.objects.filter(pk=voyage.pk).exclude(archived_at=None)
    archived.update(archived_at=None, etag=new_secret())
