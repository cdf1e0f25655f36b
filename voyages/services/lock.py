from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from common.refusals import Refusal, Stale
from voyages.models import Voyage
from voyages.models.voyage import new_secret


@contextmanager
def locked(voyage: Voyage, revision: int | None, *, moves: bool = True) -> Iterator[Voyage]:
    """Lends the voyage as she now stands, and saves her afterwards in the same transaction.

    `revision` is the one that the person saw. Answers and notes pass `moves=False`, so that
    people who write at the same moment do not make each other stale.
    """
    with transaction.atomic():
        # A full lock would also hold up whoever adds a job for her with the campaign's row in hand.
        present = Voyage.objects.select_for_update(no_key=True).get(pk=voyage.pk)
        if revision is not None and revision != present.revision:
            raise Stale("The voyage had moved on, so nothing was changed. This is how it stands.")
        if present.archived_at:
            raise Refusal("This voyage is in the archive. Bring it back first.")
        present.ship = voyage.ship
        if present.head_id == voyage.head_id:
            present.head = voyage.head
        yield present
        present.revision += moves
        present.etag = new_secret()
        present.save()
    vars(voyage).update(vars(present))
