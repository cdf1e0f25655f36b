"""Deleting a ship or a person that was made by mistake, and that no log depends on."""

from django.db import transaction

from campaigns.models import PlayerLink
from common.refusals import Refusal, Stale
from ships import logs
from ships.models import Officer, Ship
from ships.services.harbour import editing


@transaction.atomic
def delete_ship(*, ship: Ship, revision: int) -> None:
    # Setting out takes the same lock, so no voyage can begin between the check and the delete.
    present = Ship.objects.select_for_update().filter(pk=ship.pk).first()
    if present is None:
        return
    if logs.has_ship(present):
        raise Refusal(f"{present} has a log, so she can be archived but not deleted.")
    if revision != present.revision:
        raise Stale(f"{present} has changed since this page was opened.")
    PlayerLink.objects.filter(officer__ship=present).update(replaced=True)
    present.delete()


@transaction.atomic
def delete_officer(*, officer: Officer, revision: int) -> None:
    with editing(officer.ship, revision) as sheet:
        if logs.has_officer(officer):
            raise Refusal(f"{officer} is in a log, and so can be put ashore but not deleted.")
        sheet.crew.officers = [other for other in sheet.crew.officers if other.id != officer.key]
    PlayerLink.objects.filter(officer=officer).update(replaced=True)
    officer.delete()
