from typing import Any

from campaigns.calendars import Calendar
from campaigns.models import Campaign
from voyages.models.voyage import Voyage, new_secret


def carry_over(*, campaign: Campaign, old: Calendar, new: Calendar | None, **_: Any) -> None:
    """Keep each voyage on its named day. One day more in a month would move an ordinal by years."""
    voyages = Voyage.objects.filter(ship__campaign=campaign).select_for_update(
        of=["self"], no_key=True
    )
    for pk, start in voyages.values_list("pk", "start_date"):
        if start is not None:
            carried = new.same_date(start, old) if new else None
            Voyage.objects.filter(pk=pk).update(start_date=carried, etag=new_secret())
