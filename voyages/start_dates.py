from collections.abc import Mapping
from typing import Any

from campaigns.calendars import Calendar, CalendarChange
from campaigns.models import Campaign
from voyages.models.voyage import Voyage, new_secret


def carry_over(
    *,
    campaign: Campaign,
    old: Calendar,
    new: Calendar | None,
    names: Mapping[str, str] | None = None,
    **_: Any,
) -> list[str]:
    """Keeps each voyage on its named day, and returns a sentence for each that cannot be kept.

    Left alone, an ordinal would drift by years if a single month gained a day.
    """
    voyages = Voyage.objects.filter(ship__campaign=campaign).select_related("ship")
    change = CalendarChange(old, new, names or {})
    losses = []
    for voyage in voyages.select_for_update(of=["self"], no_key=True):
        if (start := voyage.start_date) is None:
            continue
        carried = change.carry(start)
        Voyage.objects.filter(pk=voyage.pk).update(start_date=carried, etag=new_secret())
        if loss := change.loss(start):
            losses.append(f"{voyage.ship}, {voyage}: the start date {loss}.")
    return losses
